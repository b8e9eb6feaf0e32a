//! Faults within a row.

use std::ops::Range;

use super::size::early_size;
use crate::error::{Error, ErrorKind};
use crate::format::{Dialect, Format, SizeLine};
use crate::read::cells::{self, Cells, Flaw};
use crate::read::line::Line;
use crate::read::open_field::OpenField;
use crate::read::size;
use crate::words::counted;

pub const ANSWER: &str = "this looks like an answer, not an input";

/// Whether `text` could be a row of an answer: mines and digits, with no zero beside a mine.
pub fn is_hints(text: &[u8], mine: u8) -> bool {
    let squares = || text.iter().copied().filter(|&byte| byte != b' ');
    let mut pairs = squares().zip(squares().skip(1));
    text.contains(&mine)
        && text.iter().any(u8::is_ascii_digit)
        && squares().all(|byte| byte == mine || matches!(byte, b'0'..=b'8'))
        && !pairs.any(|pair| pair == (mine, b'0') || pair == (b'0', mine))
}

/// The cells in `span` are not the next row of `field`.
pub fn row(line: &Line<'_>, span: Range<usize>, dialect: &Dialect, field: &OpenField) -> Error {
    match cells::scan(line, span.clone(), dialect) {
        Ok(cells) if cells.is_one_row() => row_length(line, span, cells.count, dialect, field),
        Ok(cells) => unevenly_separated(line, cells, field),
        Err(Flaw::EmptyCell(at)) => empty_cell(line, at..at, "a cell is empty", dialect),
        Err(Flaw::Foreign(at)) => numbers_for_a_row(line, dialect, field)
            .unwrap_or_else(|| foreign_character(line, span, at, dialect, field)),
    }
}

/// The row that starts at `start` has more or fewer empty cells in front than the first row.
pub fn shifted_row(line: &Line<'_>, start: usize, dialect: &Dialect) -> Error {
    let message = "a cell is empty: this row starts in another column than the first row";
    empty_cell(line, 0..start, message, dialect)
}

fn empty_cell(line: &Line<'_>, span: Range<usize>, message: &str, dialect: &Dialect) -> Error {
    line.error(ErrorKind::EmptyCell, span, message)
        .with_help(format!("write {:?} for a safe square", dialect.safe as char))
}

pub fn open_quote(line: &Line<'_>, at: usize) -> Error {
    line.error(ErrorKind::ForeignCharacter, at..at, "found a '\"' that has no partner")
}

fn unevenly_separated(line: &Line<'_>, cells: Cells, field: &OpenField) -> Error {
    let message = "separators stand between all cells of a row, or between none";
    let error = line.error(ErrorKind::RowLength, cells.first_gap, message);
    error.with_help(if field.declared && field.read == 0 && cells.count > field.columns {
        let (rows, cells) = (counted(field.rows, "row"), counted(field.columns as u64, "cell"));
        format!("a whole field on one line needs {rows} of {cells}, as its size says")
    } else {
        "give each row a line of its own, with a symbol for every square".into()
    })
}

fn row_length(
    line: &Line<'_>,
    span: Range<usize>,
    count: usize,
    dialect: &Dialect,
    field: &OpenField,
) -> Error {
    let (mut seen, mut surplus) = (0, span.end);
    let _ = cells::each(line, span.clone(), dialect, |at, _| {
        if seen == field.columns {
            surplus = at;
        }
        seen += 1;
    });
    let source = if field.declared { "the size line says" } else { "the first row has" };
    let found = counted(count as u64, "cell");
    let message = format!("this row has {found} where {source} {}", field.columns);
    let error = line.error(ErrorKind::RowLength, surplus..span.end, message);

    let is_swapped = field.declared && field.read == 0 && count as u64 == field.rows;
    let (safe, difference) =
        (dialect.safe as char, counted(count.abs_diff(field.columns) as u64, "cell"));
    error.with_help(
        if count < field.columns && !dialect.spaced && line.bytes.len() == field.columns {
            format!("a blank is no square here; write {safe:?} for a safe one")
        } else if is_swapped && dialect.size_line == SizeLine::WidthThenHeight {
            "the width and the height look swapped; the width comes first".into()
        } else if is_swapped {
            format!(
                "rows and columns look swapped; rows come first, so try '{} {count}'",
                field.columns
            )
        } else {
            let change = if count < field.columns { "add" } else { "remove" };
            format!("{change} {difference}; each row stands on a line of its own")
        },
    )
}

fn numbers_for_a_row(line: &Line<'_>, dialect: &Dialect, field: &OpenField) -> Option<Error> {
    let content = line.content();
    let numbers = size::numbers(line, content.start).filter(|numbers| numbers.span == content)?;
    if dialect.size_line == SizeLine::RowsColumns {
        return numbers.second.map(|_| early_size(line, content, field));
    }
    if !dialect.is_square() || field.read > 0 || numbers.first == 0 || !numbers.tidy {
        return None;
    }
    let error =
        line.error(ErrorKind::MissingRow, content, "a second size line where a row belongs");
    match numbers.second {
        None => Some(error),
        Some(0) => None,
        Some(_) if dialect.is_counted() || field.number > 1 => Some(error),
        Some(_) => Some(error.with_help(
            "if this is uva with a count of fields in front, remove the count, or use a format \
             file with fields = \"counted\"",
        )),
    }
}

fn foreign_character(
    line: &Line<'_>,
    span: Range<usize>,
    at: usize,
    dialect: &Dialect,
    field: &OpenField,
) -> Error {
    let (found, column) = (line.describe(at), line.column(at));
    let (mine, safe) = (char::from(dialect.mine), char::from(dialect.safe));
    let message = format!("found {found} in column {column}; a cell is {mine:?} or {safe:?}");
    let error = line.unexpected(ErrorKind::ForeignCharacter, at, message);

    let text = &line.bytes[span];
    let is_row = |format: Format| cells::scan(line, line.content(), &format.dialect()).is_ok();
    let only_zeros = !text.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    if dialect.safe == b'o' && line.bytes[at] == b'0' && only_zeros && text.len() >= field.columns {
        error.with_help("this is a zero where the letter 'o' belongs")
    } else if is_hints(text, dialect.mine) || (field.read == 0 && is_hints(text, b'*')) {
        error.with_help(ANSWER)
    } else if dialect.is_square() && is_row(Format::Uva) {
        error.with_help(
            "rows of '*' and '.' need two numbers in their size line: rows, then columns",
        )
    } else if !dialect.is_square() && is_row(Format::Codingame) && text.len() > 1 {
        error.with_help("rows of 'b' and 'o' are codingame's, whose size line is one number")
    } else {
        error
    }
}
