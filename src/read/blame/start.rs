//! Faults before the first field.

use super::count::count_line;
use super::row::ANSWER;
use super::size::size_line;
use crate::error::{Error, ErrorKind};
use crate::format::{Dialect, Format};
use crate::read::cells::{self, Flaw};
use crate::read::line::Line;

pub fn answer(line: &Line<'_>) -> Error {
    line.error(ErrorKind::BadSize, line.content(), ANSWER)
        .with_help("an input holds mines and safe squares, and no hints")
}

pub fn binary(line: &Line<'_>, at: usize) -> Error {
    let message = format!("found {} where text was expected", line.describe(at));
    line.error(ErrorKind::Binary, at..at, message).with_help("this looks like a binary file")
}

pub fn empty() -> Error {
    Error::new(ErrorKind::Empty, "the input is empty")
        .with_help("a field looks like '2 3', '*..', '..*', each on a line of its own")
}

/// `line` should have started the first field.
pub fn first_line(line: &Line<'_>, wanted: Option<&Dialect>) -> Error {
    let content = line.content();
    let dialect = wanted.cloned().unwrap_or_else(|| match line.bytes[content.start] {
        b'0'..=b'9' => Format::Uva.dialect(),
        _ => Format::Grid.dialect(),
    });
    if dialect.is_counted() {
        return count_line(line);
    }
    if dialect.is_sized() {
        return size_line(line, content, &dialect);
    }
    let at = match cells::scan(line, content.clone(), &dialect) {
        Err(Flaw::Foreign(at)) => at,
        _ => content.start,
    };
    let expected = if wanted.is_some() { "a row" } else { "a size line such as '4 4', or a row" };
    let (mine, safe, found) = (dialect.mine as char, dialect.safe as char, line.describe(at));
    let message = format!("expected {expected} of {mine:?} and {safe:?}, found {found}");
    line.unexpected(ErrorKind::BadSize, at, message)
}
