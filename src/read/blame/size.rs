//! Faults in a size line, and rows that do not match it in number.

use std::ops::Range;

use crate::error::{Error, ErrorKind};
use crate::format::{Dialect, MAX_COLUMNS, SizeLine};
use crate::read::line::Line;
use crate::read::open_field::OpenField;
use crate::read::{cells, size};
use crate::words::counted;

/// `span` is not a size of `dialect`.
pub fn size_line(line: &Line<'_>, span: Range<usize>, dialect: &Dialect) -> Error {
    if let Some(at) = size::minus_sign(line) {
        return line.error(ErrorKind::BadSize, at..at + 2, "a size cannot be negative");
    }
    let numbers = size::numbers(line, span.start);
    let wants_two = dialect.size_line == SizeLine::RowsColumns;
    let (expected, at) = match &numbers {
        Some(numbers) if !wants_two && numbers.second.is_some() && numbers.span == span => {
            return line.error(ErrorKind::BadSize, span, "expected one number, found two");
        }
        Some(numbers) => {
            let rest = line.skip_separators(numbers.span.end);
            match numbers.second {
                None if wants_two => ("the number of columns", rest),
                _ => ("the end of the size line", rest),
            }
        }
        None if wants_two => ("a size line such as '4 4'", span.start),
        None => ("a size line such as '4'", span.start),
    };
    let message = format!("expected {expected}, found {}", line.describe(at));
    let error = line.unexpected(ErrorKind::BadSize, at, message);
    if wants_two && numbers.is_some_and(|numbers| numbers.second.is_none() && numbers.span == span)
    {
        error.with_help(if dialect.is_counted() {
            "a size line gives rows, then columns"
        } else {
            "a size line gives rows, then columns; no count of fields comes first, unless a \
             format file has fields = \"counted\""
        })
    } else if dialect.is_counted() && cells::scan(line, span, dialect).is_ok() {
        error.with_help("in this format, the count of fields comes first, and then a size line")
    } else {
        error
    }
}

pub fn zero_size(line: &Line<'_>, span: Range<usize>, dialect: &Dialect) -> Error {
    let is_zeros = line.bytes[span.clone()] == *b"0 0";
    let error =
        line.error(ErrorKind::BadSize, span, "a field needs at least one row and one column");
    if dialect.is_terminated() {
        error.with_help("only '0 0' ends the input")
    } else if is_zeros && dialect.has_own_fields() {
        error.with_help("remove this line; no '0 0' ends the input in this format")
    } else {
        error
    }
}

pub fn too_large(line: &Line<'_>, span: Range<usize>, columns: u64) -> Error {
    let message = if columns > MAX_COLUMNS as u64 {
        "the field is too wide: the width limit is 16,777,216 columns"
    } else {
        "the number of rows is too large: it must fit in 64 bits"
    };
    line.error(ErrorKind::TooLarge, span, message)
}

/// `span` follows a whole field, and does not start another.
pub fn after_field(
    line: &Line<'_>,
    span: Range<usize>,
    dialect: &Dialect,
    field: &OpenField,
) -> Error {
    if cells::scan(line, span.clone(), dialect).is_ok() {
        let more = format!("field {} has more than {}", field.number, counted(field.rows, "row"));
        let may_go_on = dialect.has_many_fields() && !dialect.is_counted();
        let place = if may_go_on { "where a size line belongs" } else { "too many" };
        let help = if field.declared {
            "remove the row, or correct the field's size line"
        } else {
            SQUARE
        };
        line.error(ErrorKind::ExtraRow, span, format!("a row {place}: {more}")).with_help(help)
    } else {
        size_line(line, span, dialect)
    }
}

const SQUARE: &str = "the field is square, so it has as many rows as its first row has cells";

/// The size in `span` comes before the last row of `field`.
pub fn early_size(line: &Line<'_>, span: Range<usize>, field: &OpenField) -> Error {
    let (number, read, rows) = (field.number, field.read, counted(field.rows, "row"));
    let message =
        format!("a size line where a row belongs: field {number} has {read} of its {rows}");
    line.error(ErrorKind::MissingRow, span, message)
        .with_help("add what is missing, or correct the field's size line")
}

/// The input ends inside a field, after `line`.
pub fn cut_off(line: &Line<'_>, field: &OpenField) -> Error {
    let (number, read, rows) = (field.number, field.read, counted(field.rows, "row"));
    let message = format!("the input ends with {read} of field {number}'s {rows}");
    let end = line.bytes.len();
    line.error(ErrorKind::MissingRow, end..end, message).with_help(match field.declared {
        true => "the file may be cut off, or the size line may give too many rows",
        false => SQUARE,
    })
}

pub fn no_height(line: &Line<'_>) -> Error {
    let end = line.bytes.len();
    line.error(ErrorKind::BadSize, end..end, "the input ends after the width, with no height")
}
