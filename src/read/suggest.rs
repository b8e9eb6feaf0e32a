//! Reads a refused input again, to see what else it may be.

use std::io::{BufRead, BufReader, Read};

use super::open_field::OpenField;
use super::rows::Rows;
use super::tape::Recording;
use crate::error::Error;
use crate::format::{Dialect, Format};

type Input<'a> = Recording<dyn Read + 'a>;

/// Says what the whole `input` looks like, where the `error` in its `own` format would mislead.
#[cold]
pub(super) fn explain(error: Error, own: Option<&Dialect>, input: &mut Input<'_>) -> Error {
    // Without a place, the fault is not in how the input is spelled.
    if error.position().is_none() {
        return error;
    }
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
fn last_field(input: &mut Input<'_>, dialect: Dialect) -> Option<OpenField> {
    let mut rows = Rows::new(input.replay(), Some(dialect));
    rows.as_dyn().read_fields().ok()?;
    Some(*rows.as_dyn().field())
}

/// Whether `base` reads the input once its cells are 0 and 1.
fn is_matrix(input: &mut Input<'_>, base: Format) -> bool {
    let dialect = Dialect { mine: b'1', safe: b'0', ..base.dialect() };
    last_field(input, dialect).is_some_and(|OpenField { read, columns, .. }| {
        // Anything smaller may as well be size lines whose rows are missing.
        let squares = read * columns as u64;
        if base == Format::Grid { read > 1 && squares > 4 } else { squares > 1 }
    })
}

/// Whether the input is only numbers, more than two size lines have, and ends in a pair.
fn is_coordinates(input: &mut Input<'_>) -> bool {
    let (mut in_all, mut on_last_line) = (0, 0);
    for line in BufReader::new(input.replay()).lines() {
        let Ok(line) = line else { return false };
        let words = line.split([' ', '\t', ',', ';', '(', ')']).filter(|word| !word.is_empty());
        let Ok(numbers) = words.map(str::parse).collect::<Result<Vec<u64>, _>>() else {
            return false;
        };
        // A line of zeros may only end the input.
        if numbers.iter().any(|&number| number > 0) {
            (in_all, on_last_line) = (in_all + numbers.len(), numbers.len());
        }
    }
    in_all > 4 && on_last_line == 2
}
