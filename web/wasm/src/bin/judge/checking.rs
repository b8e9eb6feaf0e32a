//! "Check my output": a file as it is, or a paste with what copying does to it undone.

use minehint::judge::{self, Judge, Report, ShownField, Verdict, shown_fields};
use minehint::{Dialect, Field, Reader};
use minehint_wasm::{Refusal, answer, dialect, fields, json, refusal};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::terminal;

const PROMPTS: &str = "Lines that look like a terminal's prompts were left out.";
const ECHO: &str = "The paste has the input in it, as a terminal shows what is typed. That was \
     left out, and line numbers count the rest. If your program prints the input itself, a judge \
     will refuse it.";
const FRAMED: &str = "The whole right answer is in this paste, with other text above or below it. \
     If that is your terminal's or your editor's, take it out. If your program prints it, a judge \
     will refuse the program.";
const RUN_AGAIN: &str = "Run your program on the input under 1.";
const SMALL_FIELDS: &str = "This says nothing of other fields than these.";

/// Only the start of an output is searched for another input's mines.
const SEARCHED_BYTES: usize = 1 << 20;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Checked {
    #[tsify(type = "ReportJson")]
    report: Report,
    /// Whether all is right but the line ends at the very end, which a paste does not show.
    is_end_unknown: bool,
    /// Why the findings may not be the program's.
    doubt: Option<String>,
}

#[wasm_bindgen]
pub fn check(
    input: &[u8],
    output: &[u8],
    is_pasted: bool,
    format: &str,
) -> Result<String, Refusal> {
    let dialect = dialect(format)?;
    let answer = answer(input, &dialect)?;
    let compare = |output: &[u8]| -> Result<Report, Refusal> {
        judge::check(&mut Reader::with_dialect(input, &dialect), output).map_err(refusal)
    };
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (output, notes) = match is_pasted {
        true => as_printed(&text(output), &text(input), &text(&answer)),
        false => (output.to_vec(), Vec::new()),
    };
    let mut report = compare(&output)?;
    let is_accepted = report.verdict() == Verdict::Accepted;
    for note in notes.into_iter().chain(is_accepted.then_some(SMALL_FIELDS)) {
        report.add_note(note);
    }
    let doubt = match report.verdict() {
        Verdict::WrongAnswer
            if is_pasted && is_framed_answer(&text(&output), &text(&answer), &dialect) =>
        {
            Some(FRAMED.to_owned())
        }
        Verdict::WrongAnswer => {
            mix_up(input, &output, &dialect).map(|what| format!("{what} {RUN_AGAIN}"))
        }
        _ => None,
    };
    let is_end_unknown = is_accepted && is_pasted && !dialect.ignores_trailing_space();
    Ok(json(&Checked { report, is_end_unknown, doubt }))
}

/// What the program has printed, as far as a paste can tell, and notes on what was left out.
fn as_printed(paste: &str, input: &str, answer: &str) -> (Vec<u8>, Vec<&'static str>) {
    let mut text = paste.to_owned();
    let mut notes = Vec::new();
    // A course's title may look like a prompt, and an answer like its input.
    if paste.trim_end() != answer.trim_end() {
        text = terminal::without_prompts(paste);
        if text != paste {
            notes.push(PROMPTS);
        }
        if let Some(printed) = terminal::without_echo(&text, input) {
            text = printed;
            notes.push(ECHO);
        }
    }
    let rows = answer.trim_end_matches('\n');
    // A prompt right behind the last row shows that no line end was printed there.
    let is_prompt = |rest: &str| !rest.starts_with(['\n', ' ']) && terminal::is_terminal_line(rest);
    match text.strip_prefix(rows).is_some_and(is_prompt) {
        true => (rows.into(), notes),
        false => (terminal::with_line_ends(&text, answer).into(), notes),
    }
}

/// Whether all that is wrong is text above or below the answer, which may not be the program's.
fn is_framed_answer(output: &str, answer: &str, dialect: &Dialect) -> bool {
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    output.split_once(answer).is_some_and(|(above, below)| {
        // More numbers are more of an answer, as for the field `0 0`.
        let is_frame = |text: &str| text.trim().is_empty() || has_words(text);
        (above.is_empty() || above.ends_with('\n'))
            && is_frame(above)
            && is_frame(below)
            && !dialect.has_title_word(below.as_bytes())
    })
}

/// Says so if `output` seems not to come from a run on `input`.
fn mix_up(input: &[u8], output: &[u8], dialect: &Dialect) -> Option<&'static str> {
    if output.trim_ascii() == input.trim_ascii() {
        return Some("This is the input itself, and not what a program has made of it.");
    }
    let blocks = shown_fields(dialect, &output[..output.len().min(SEARCHED_BYTES)]);
    let shown: Vec<_> = blocks.iter().map(|block| block.field.clone()).collect();
    let sample = Judge::new(dialect).cases().next()?;
    let answers_sample = output.trim_ascii() == sample.answer().trim_ascii()
        || fields(&sample.input(), dialect, usize::MAX).is_ok_and(|fields| fields == shown);
    let given = fields(input, dialect, shown.len()).ok()?;
    // A field may have lost its last rows, to other text on their lines.
    let starts_alike = |(given, shown): (&Field, &Field)| {
        given.columns() == shown.columns() && given.as_slice().starts_with(shown.as_slice())
    };
    if given.iter().zip(&shown).all(starts_alike) && !given.is_empty() {
        return None;
    }
    if answers_sample && input.trim_ascii() != sample.input().trim_ascii() {
        return Some("This is an answer to the sample, and not to the input here.");
    }
    let has_counts = blocks.iter().any(ShownField::is_worked_out);
    (has_counts && blocks.iter().all(|block| block.has_right_counts)).then_some(
        "The numbers fit the mines that this output shows, but those are not the mines of the \
         input here. It seems to answer another input.",
    )
}
