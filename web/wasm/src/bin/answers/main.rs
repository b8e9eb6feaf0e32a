//! Formats, answers and boards.

mod toggle;

use minehint::judge::Judge;
use minehint::{Field, Format, Reader};
use minehint::{format_file, statement, svg};
use minehint_wasm::{Refusal, assignment, dialect, fields, json, plain_refusal, refusal};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

/// The most rows and columns of a board that the page shows.
const SHOWN: (usize, usize) = (30, 40);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Description {
    /// Only a built-in format has a title and a summary.
    title: Option<&'static str>,
    summary: Option<&'static str>,
    warning: Option<String>,
    /// Of the input, and of the output.
    statement: (String, String),
    sample: String,
    sample_answer: String,
    /// The input that tells most about a program from one output.
    check_input: String,
}

/// The part of a field from `corner` on that can be shown. Each pair is rows, then columns.
#[derive(Serialize, Tsify)]
struct Board {
    size: (usize, usize),
    corner: (usize, usize),
    /// Rows of digits and `*`.
    hints: Vec<String>,
}

fn main() {}

#[wasm_bindgen]
pub fn built_in_formats() -> Vec<String> {
    Format::ALL.iter().map(|format| format.name().into()).collect()
}

/// What people call a format.
fn title(format: Format) -> &'static str {
    match format {
        Format::Uva => "UVa 10189",
        Format::Codingame => "CodinGame",
        Format::Grid => "Plain grid",
        Format::Baekjoon => "Baekjoon 4108",
        Format::Atcoder => "AtCoder ABC075 B",
        Format::Noip => "NOIP 2015, Luogu P2670",
        Format::Exercism => "Exercism Flower Field",
        Format::CodingameReverse => "CodinGame Reverse",
        _ => format.name(),
    }
}

/// The text of a format file.
#[wasm_bindgen]
pub fn format_text(file: &[u8]) -> Result<String, Refusal> {
    format_file::text(file).map_err(|message| plain_refusal(&message))
}

/// A format's statement, its sample, and the input that says most about a solution.
#[wasm_bindgen]
pub fn describe(format: &str) -> Result<String, Refusal> {
    let assignment = assignment(format)?;
    let dialect = &assignment.dialect;
    let judge = Judge::new(dialect);
    let output = format!("{} {}", statement::output(dialect), statement::rules(&assignment));
    let sample = judge.cases().next().unwrap_or_else(|| judge.telling_case());
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Ok(json(&Description {
        title: format.parse().ok().map(title),
        summary: format.parse().ok().map(Format::description),
        warning: format_file::warning(dialect),
        statement: (statement::input(dialect), output.trim_end().into()),
        sample: text(sample.input()),
        sample_answer: text(sample.answer()),
        check_input: text(judge.telling_case().input()),
    }))
}

/// An answer, and what the command would say of its input on the side.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub bytes: Vec<u8>,
    pub skipped_titles: usize,
    pub ignored_line: Option<f64>,
}

#[wasm_bindgen]
pub fn answer(input: &[u8], format: &str) -> Result<Answer, Refusal> {
    let mut reader = Reader::with_dialect(input, &dialect(format)?);
    let mut bytes = Vec::new();
    reader.write_answers(&mut bytes).map_err(refusal)?;
    let ignored = reader.text_without_field(true).or_else(|| reader.ignored_field(true));
    let ignored_line = ignored.map(|at| at.line() as f64);
    Ok(Answer { bytes, skipped_titles: reader.skipped_titles(), ignored_line })
}

/// `count` boards from the one at `first` on, each cut to what can be shown around a square.
#[wasm_bindgen]
pub fn boards(
    input: &[u8],
    format: &str,
    first: usize,
    count: usize,
    row: usize,
    column: usize,
) -> Result<String, Refusal> {
    let board = |field: &Field| {
        let window = |at: usize, len: usize, most: usize| {
            let start = at.saturating_sub(most / 2).min(len.saturating_sub(most));
            start..len.min(start + most)
        };
        let (rows, columns) =
            (window(row, field.rows(), SHOWN.0), window(column, field.columns(), SHOWN.1));
        let hints = field.hints();
        let line = |row| {
            columns.clone().map(|column| hints[(row, column)].to_string()).collect::<String>()
        };
        Board {
            size: (field.rows(), field.columns()),
            corner: (rows.start, columns.start),
            hints: rows.map(line).collect(),
        }
    };
    let fields = fields(input, &dialect(format)?, first + count)?;
    Ok(json(&fields.iter().skip(first).map(board).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn picture(input: &[u8], format: &str) -> Result<String, Refusal> {
    let dialect = dialect(format)?;
    let fields = fields(input, &dialect, usize::MAX)?;
    Ok(svg::picture((1..).zip(fields).collect(), &dialect, true))
}
