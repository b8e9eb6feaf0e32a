//! Reads a refused input again, to see what else it may be.

use super::open_field::OpenField;
use super::rows::Rows;
use crate::error::Error;
use crate::format::{Dialect, Format};

/// Says what the whole `input` looks like, where the `error` in its `own` format would mislead.
#[cold]
pub(super) fn explain(error: Error, own: Option<&Dialect>, input: &[u8]) -> Error {
    let mut others = Format::ALL.iter().copied().filter(|format| own != Some(&format.dialect()));
    let bases = [Format::Grid, Format::Uva, Format::Codingame];
    if let Some(format) = others.find(|format| last_field(input, format.dialect()).is_some()) {
        error.looks_like(format)
    } else if own.is_some_and(|own| own.mine.is_ascii_digit() || own.safe.is_ascii_digit()) {
        error
    } else if let Some(base) = bases.into_iter().find(|&base| is_matrix(input, base)) {
        error.with_message("this looks like a field of 0 and 1").with_help(format!(
            "a format file can name these symbols, with the lines base = \"{base}\", \
             mine = \"1\", safe = \"0\" and answer-mine = \"*\""
        ))
    } else if is_coordinates(input) {
        error
            .with_message("this looks like mines given as coordinates, which are not read")
            .with_help("write each row on a line of its own, with a symbol for every square")
    } else {
        error
    }
}

/// The last field, if `dialect` reads the whole input.
fn last_field(input: &[u8], dialect: Dialect) -> Option<OpenField> {
    let mut rows = Rows::new(input, Some(dialect));
    rows.as_dyn().read_fields().ok()?;
    Some(*rows.as_dyn().field())
}

/// Whether `base` reads the input once its cells are 0 and 1.
fn is_matrix(input: &[u8], base: Format) -> bool {
    let dialect = Dialect { mine: b'1', safe: b'0', ..base.dialect() };
    last_field(input, dialect).is_some_and(|OpenField { read, columns, .. }| {
        // Anything smaller may as well be size lines whose rows are missing.
        let squares = read * columns as u64;
        if base == Format::Grid { read > 1 && squares > 4 } else { squares > 1 }
    })
}

/// Whether the input is only numbers, and ends in a pair. Up to four may be two size lines.
fn is_coordinates(input: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(input) else { return false };
    let numbers = |line: &str| -> Option<Vec<u64>> {
        let words = line.split([' ', '\t', ',', ';', '(', ')']).filter(|word| !word.is_empty());
        words.map(|word| word.parse().ok()).collect()
    };
    let Some(mut lines) = text.lines().map(numbers).collect::<Option<Vec<_>>>() else {
        return false;
    };
    // A line of zeros may be there only to end the input.
    lines.retain(|line| line.iter().any(|&number| number > 0));
    lines.concat().len() > 4 && lines.last().is_some_and(|line| line.len() == 2)
}
