//! The library and the judge, for the page. Structured results cross over as JSON.

mod judging;
#[path = "../../../src/bin/minehint/svg.rs"]
mod svg;

use minehint::judge::Judge;
use minehint::{Error, Field, Format, Reader, Writer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The most rows and columns of a board that the page shows.
const SHOWN: (usize, usize) = (30, 40);

/// An error as JSON, which JavaScript catches as a string.
fn refusal(error: Error) -> String {
    let excerpt = error
        .excerpt()
        .map(|(text, mark)| [&text[..mark.start], &text[mark.clone()], &text[mark.end..]]);
    let refusal = json!({
        "message": error.message(),
        "help": error.help(),
        "likelyFormat": error.likely_format().map(Format::name),
        "place": error.position().map(|at| [at.line(), at.column()]),
        "excerpt": excerpt,
    });
    refusal.to_string()
}

fn reader<'a>(input: &'a [u8], format: &str) -> Result<Reader<&'a [u8]>, String> {
    Ok(Reader::with_format(input, format.parse().map_err(refusal)?))
}

/// Each format, with its sample and the input that says most about a solution.
#[wasm_bindgen]
pub fn formats() -> String {
    let describe = |format: &Format| {
        let judge = Judge::new(&format.dialect());
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        json!({
            "name": format.name(),
            "description": format.description(),
            "sample": judge.cases().next().map(|case| text(case.input())),
            "telling": text(judge.telling_case().input()),
        })
    };
    Format::ALL.iter().map(describe).collect::<Value>().to_string()
}

/// An answer, and what the command would say of its input on the side.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub bytes: Vec<u8>,
    pub skipped_titles: usize,
    pub ignored_line: Option<f64>,
}

#[wasm_bindgen]
pub fn answer(input: &[u8], format: &str) -> Result<Answer, String> {
    let (mut reader, mut bytes) = (reader(input, format)?, Vec::new());
    reader.write_answers(&mut bytes).map_err(refusal)?;
    let ignored_line = reader.ignored_field(true).map(|at| at.line() as f64);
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
) -> Result<String, String> {
    let board = |field: Field| {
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
        json!({
            "size": [field.rows(), field.columns()],
            "corner": [rows.start, columns.start],
            "hints": rows.map(line).collect::<Value>(),
        })
    };
    let boards = reader(input, format)?.skip(first).take(count).map(|field| field.map(board));
    Ok(boards.collect::<Result<Value, _>>().map_err(refusal)?.to_string())
}

/// The input with one mine laid or taken away.
#[wasm_bindgen]
pub fn toggle(
    input: &[u8],
    format: &str,
    index: usize,
    row: usize,
    column: usize,
) -> Result<Vec<u8>, String> {
    let mut reader = reader(input, format)?;
    let mut writer = Writer::fields(Vec::new(), reader.format().map_err(refusal)?);
    for (at, field) in reader.enumerate() {
        let mut field = field.map_err(refusal)?;
        if at == index && row < field.rows() && column < field.columns() {
            field[(row, column)] ^= true;
        }
        writer.write(&field).map_err(refusal)?;
    }
    writer.finish().map_err(refusal)
}

#[wasm_bindgen]
pub fn picture(input: &[u8], format: &str) -> Result<String, String> {
    let mut reader = reader(input, format)?;
    let dialect = reader.format().map_err(refusal)?.dialect();
    let fields = (1..).zip(reader).map(|(number, field)| Ok((number, field?)));
    Ok(svg::picture(fields.collect::<Result<_, _>>().map_err(refusal)?, &dialect, true))
}

#[wasm_bindgen]
pub fn check(input: &[u8], output: &[u8], format: &str) -> Result<String, String> {
    Ok(minehint::judge::check(&mut reader(input, format)?, output).map_err(refusal)?.to_json())
}
