//! Faults in the count of fields, and inputs with more or fewer fields than they may have.

use std::ops::Range;

use super::size::after_field;
use crate::error::{Error, ErrorKind};
use crate::format::Dialect;
use crate::read::line::Line;
use crate::read::open_field::OpenField;
use crate::read::{cells, size};
use crate::words::counted;

const COUNT_FIRST: &str =
    "in this format, the first line holds the number of fields and nothing else";

/// `line` is not the count that the input starts with.
pub fn count_line(line: &Line<'_>) -> Error {
    if let Some(at) = size::minus_sign(line) {
        return line.error(ErrorKind::FieldCount, at..at + 2, "a count cannot be negative");
    }
    let start = line.content().start;
    let (at, expected) = match size::numbers(line, start) {
        None => (start, "the count of fields"),
        Some(size) if size.second.is_some() => {
            let message = "expected the count of fields, found a size";
            return line.error(ErrorKind::FieldCount, size.span, message).with_help(COUNT_FIRST);
        }
        Some(count) => {
            (line.skip_separators(count.span.end), "the end of the line after the count")
        }
    };
    let message = format!("expected {expected}, found {}", line.describe(at));
    line.unexpected(ErrorKind::FieldCount, at, message).or_help(COUNT_FIRST)
}

pub fn count_too_large(line: &Line<'_>, span: Range<usize>) -> Error {
    let message = "the count of fields is too large: it must fit in 64 bits";
    line.error(ErrorKind::TooLarge, span, message)
}

/// The input ends after `line`, with `read` of its `count` fields.
pub fn too_few_fields(line: &Line<'_>, read: u64, count: u64) -> Error {
    let (end, read) = (line.bytes.len(), counted(read, "field"));
    let message = format!("the input ends after {read} where the count says {count}");
    line.error(ErrorKind::FieldCount, end..end, message)
        .with_help("the file may be cut off, or the count at its top may be too high")
}

/// `span` follows `field`, which is the last that the input may have.
pub fn after_last(
    line: &Line<'_>,
    span: Range<usize>,
    dialect: &Dialect,
    field: &OpenField,
) -> Error {
    let is_row = cells::scan(line, span.clone(), dialect).is_ok();
    if is_row && dialect.is_sized() && field.number > 0 {
        return after_field(line, span, dialect, field);
    }
    let found = line.describe(span.start);
    if !dialect.is_counted() {
        let message = format!("expected the end of the input, found {found}");
        let help = format!("in {}, an input holds one field and nothing after it", dialect.name());
        return line.error(ErrorKind::ExtraRow, span, message).with_help(help);
    }
    let help = match size::numbers(line, span.start) {
        Some(size) if (size.first, size.second) == (0, Some(0)) => {
            "remove this line; in this format, the count says where the input ends"
        }
        _ => "remove the rest, or correct the count at the top",
    };
    let fields = counted(field.number, "field");
    let message = format!("expected the end of the input, found {found}: the count says {fields}");
    line.error(ErrorKind::FieldCount, span, message).with_help(help)
}
