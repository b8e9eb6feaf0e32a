//! Faults in the title above an answer.

use super::Cause;
use crate::format::Dialect;
use crate::judge::compare::{Kind, Piece, Trial};
use crate::words::quoted;

pub(super) static NO_TITLE: Cause =
    Cause::wrong("no-title", "Print the title on a line of its own above each field.");

pub(super) static WRONG_TITLE: Cause = Cause::wrong(
    "wrong-title",
    "Copy the title exactly, with its capitals, spaces and punctuation, and end its line. A comma \
     in Python's print adds a space.",
);

pub(super) static WRONG_NUMBER: Cause = Cause::wrong(
    "wrong-number",
    "Start the counter at 1, outside the loop, and add 1 after each field. Beside text, + may \
     join digits and not add them.",
);

/// The index of the piece that is meant as the title of the field at `index`.
pub fn find(dialect: &Dialect, trial: &Trial, index: usize) -> Option<usize> {
    let right = dialect.title(trial.number(index))?;
    let pieces = || trial.pieces_before(index).filter(|(_, piece)| !piece.is_blank());
    let is_exact = |(_, piece): &(usize, &Piece)| {
        trial.text_of(piece).trim_ascii_end() == right.trim_end().as_bytes()
    };
    let is_title = |(_, piece): &(usize, &Piece)| piece.kind == Kind::Title;
    if index >= trial.reading.blocks.len() {
        return pieces().find(is_title).map(|(at, _)| at);
    }
    // In other words, such as "Case 1:", it is known by its number.
    let has_the_number = |(_, piece): &(usize, &Piece)| {
        let text = trial.text_of(piece);
        let number = trial.number(index);
        text.len() <= right.len() + 16 && digits(text) == number.to_string().as_bytes()
    };
    let found = pieces().find(is_exact).or_else(|| pieces().filter(is_title).last());
    found.or_else(|| pieces().last().filter(has_the_number)).map(|(at, _)| at)
}

/// What is wrong with `piece` as the title of the field at `index`.
pub(super) fn faults(
    dialect: &Dialect,
    trial: &Trial,
    index: usize,
    piece: &Piece,
) -> Vec<(&'static Cause, String)> {
    let Some(right) = dialect.title(trial.number(index)) else { return Vec::new() };
    let (text, right) = (trial.text_of(piece).trim_ascii_end(), right.trim_end().as_bytes());
    let sight = || format!("The title is {} where {} belongs.", quoted(text), quoted(right));
    let is_one_number =
        words(text).iter().filter(|&&byte| byte == b'0').count() == digits(&words(right)).len();
    let mut faults = Vec::new();
    if words(text) != words(right) {
        faults.push((&WRONG_TITLE, sight()));
    } else if !piece.has_line_end && piece.span.end < trial.text.len() {
        faults.push((&WRONG_TITLE, "No line end follows the title.".into()));
    }
    if is_one_number && digits(text) != digits(right) {
        faults.push((&WRONG_NUMBER, sight()));
    }
    faults
}

fn digits(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(u8::is_ascii_digit).collect()
}

/// `text` with a zero for each number.
pub fn words(text: &[u8]) -> Vec<u8> {
    let runs = text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| if run[0].is_ascii_digit() { b'0' } else { run[0] }).collect()
}
