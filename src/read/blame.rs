//! Says what is wrong with a line, and guesses why. Nothing here runs on good input.

use std::ops::Range;

use super::line::Line;
use super::progress::Progress;
use super::{cells, size};
use crate::error::{Error, ErrorKind};
use crate::format::{Format, MAX_COLUMNS, SizeLine, Spec};

const ANSWER: &str = "this looks like an answer, not an input";
const COUNT_IN_FRONT: &str =
    "this looks like uva with a count of fields in front; remove the count";

/// Whether `text` could be a row of an answer, with at least one digit.
pub(super) fn is_hints(text: &[u8], mine: u8) -> bool {
    text.iter().any(u8::is_ascii_digit)
        && text.iter().all(|&byte| byte == mine || matches!(byte, b'0'..=b'8' | b' '))
}

pub(super) fn answer(line: &Line<'_>) -> Error {
    line.error(ErrorKind::BadSize, line.content(), ANSWER)
        .with_help("an input holds mines and safe squares, and no hints")
}

pub(super) fn binary(line: &Line<'_>, at: usize) -> Error {
    let message = format!("found {} where text was expected", line.describe(at));
    line.error(ErrorKind::Binary, at..at, message).with_help("this looks like a binary file")
}

/// `line` should have started the first field.
pub(super) fn first_line(line: &Line<'_>, wanted: Option<Format>) -> Error {
    let content = line.content();
    let format = wanted.unwrap_or(match line.bytes[content.start] {
        b'0'..=b'9' => Format::Uva,
        _ => Format::Grid,
    });
    if format.spec().size_line != SizeLine::None {
        return size_line(line, format);
    }
    let at = count_cells(line, content.clone(), format.spec()).err().unwrap_or(content.start);
    let expected = if wanted.is_some() { "a row" } else { "a size line such as '4 4', or a row" };
    let message = format!("expected {expected} of '*' and '.', found {}", line.describe(at));
    line.error(ErrorKind::BadSize, at..at, message)
}

/// `line` is not a size line of `format`.
pub(super) fn size_line(line: &Line<'_>, format: Format) -> Error {
    if let Some(at) = size::minus_sign(line) {
        return line.error(ErrorKind::BadSize, at..at + 2, "a size cannot be negative");
    }
    let content = line.content();
    let numbers = size::numbers(line, content.start);
    let (expected, at) = match &numbers {
        Some(numbers) if format.is_square() && numbers.second.is_some() => {
            let message = "expected one number, the field's side, found two";
            return line.error(ErrorKind::BadSize, content, message).looks_like(Format::Uva);
        }
        Some(numbers) => {
            let rest = line.skip_separators(numbers.span.end);
            match numbers.second {
                Some(_) => ("the end of the size line", rest),
                None => ("the number of columns", rest),
            }
        }
        None if format.is_square() => ("a size line such as '4'", content.start),
        None => ("a size line such as '4 4'", content.start),
    };
    let message = format!("expected {expected}, found {}", line.describe(at));
    let error = line.error(ErrorKind::BadSize, at..at, message);
    if numbers.is_some_and(|numbers| numbers.second.is_none() && numbers.span == content) {
        error.with_help("a size line gives rows, then columns; no count of fields comes first")
    } else if count_cells(line, content, Format::Grid.spec()).is_ok() {
        error.looks_like(Format::Grid)
    } else {
        error
    }
}

pub(super) fn zero_size(line: &Line<'_>, span: Range<usize>, spec: &Spec) -> Error {
    let all_zeros = span.len() > 1 && line.bytes[span.clone()].iter().all(|&byte| byte == b'0');
    let error =
        line.error(ErrorKind::BadSize, span, "a field needs at least one row and one column");
    if spec.is_terminated() {
        error.with_help("only '0 0' ends the input")
    } else if all_zeros {
        error.with_help(ANSWER)
    } else {
        error
    }
}

pub(super) fn too_large(line: &Line<'_>, span: Range<usize>, columns: u64) -> Error {
    let message = if columns > MAX_COLUMNS as u64 {
        "the field is too wide: the width limit is 16,777,216 columns"
    } else {
        "the number of rows is too large: it must fit in 64 bits"
    };
    line.error(ErrorKind::TooLarge, span, message)
}

/// `line` follows a whole field, and does not start another.
pub(super) fn after_field(line: &Line<'_>, format: Format, field: &Progress) -> Error {
    let spec = format.spec();
    let content = line.content();
    let more = format!("field {} has more than {}", field.number, counted(field.rows, "row"));
    if count_cells(line, content.clone(), spec).is_ok() {
        let place = if spec.many_fields { "where a size line belongs" } else { "too many" };
        return line
            .error(ErrorKind::ExtraRow, content, format!("a row {place}: {more}"))
            .with_help("remove the row, or correct the field's size line");
    }
    if spec.many_fields {
        return size_line(line, format);
    }
    let message = format!("expected the end of the input, found {}", line.describe(content.start));
    line.error(ErrorKind::ExtraRow, content, message)
        .with_help(format!("a {format} input holds one field and nothing after it"))
}

/// The input ends inside a field, after `line`.
pub(super) fn cut_off(line: &Line<'_>, field: &Progress) -> Error {
    let Progress { number, read, rows, .. } = *field;
    let message =
        format!("the input ends with {read} of field {number}'s {}", counted(rows, "row"));
    let end = line.bytes.len();
    line.error(ErrorKind::MissingRow, end..end, message)
        .with_help("the file may be cut off, or the size line may give too many rows")
}

/// The cells in `span` are not the next row of `field`.
pub(super) fn row(line: &Line<'_>, span: Range<usize>, format: Format, field: &Progress) -> Error {
    match count_cells(line, span.clone(), format.spec()) {
        Ok(count) => row_length(line, span, count, format, field),
        Err(at) => early_size_line(line, format, field)
            .unwrap_or_else(|| foreign_character(line, span, at, format, field)),
    }
}

fn row_length(
    line: &Line<'_>,
    span: Range<usize>,
    count: usize,
    format: Format,
    field: &Progress,
) -> Error {
    let spec = format.spec();
    let (mut seen, mut surplus) = (0, span.end);
    let _ = cells::each(line, span.clone(), spec, |at, _| {
        if seen == field.columns {
            surplus = at;
        }
        seen += 1;
    });
    let sized = spec.size_line != SizeLine::None;
    let source = if sized { "the size line says" } else { "the first row has" };
    let found = counted(count as u64, "cell");
    let message = format!("this row has {found} where {source} {}", field.columns);
    let error = line.error(ErrorKind::RowLength, surplus..span.end, message);

    if sized && field.read == 0 && count as u64 == field.rows {
        let fix = format!("{} {}", field.columns, field.rows);
        error.with_help(format!("rows and columns look swapped; rows come first, so try '{fix}'"))
    } else if format == Format::Grid && line.bytes.contains(&b' ') && is_row(line, Format::Exercism)
    {
        error.looks_like(Format::Exercism)
    } else {
        let (change, cells) =
            (if count < field.columns { "add" } else { "remove" }, count.abs_diff(field.columns));
        error.with_help(format!(
            "{change} {}; each row stands on a line of its own",
            counted(cells as u64, "cell")
        ))
    }
}

fn early_size_line(line: &Line<'_>, format: Format, field: &Progress) -> Option<Error> {
    let content = line.content();
    let numbers = size::numbers(line, content.start)?;
    if numbers.span != content || numbers.second.is_none() {
        return None;
    }
    let Progress { number, read, rows, .. } = *field;
    let error = |message: String| line.error(ErrorKind::MissingRow, content, message);
    match format.spec().size_line {
        SizeLine::RowsColumns => {
            let rows = counted(rows, "row");
            let message =
                format!("a size line where a row belongs: field {number} has {read} of its {rows}");
            Some(error(message).with_help("add what is missing, or correct the field's size line"))
        }
        SizeLine::Side if read == 0 && numbers.first > 0 && numbers.second > Some(0) => {
            Some(error("a second size line where a row belongs".into()).with_help(COUNT_IN_FRONT))
        }
        SizeLine::Side | SizeLine::None => None,
    }
}

fn foreign_character(
    line: &Line<'_>,
    span: Range<usize>,
    at: usize,
    format: Format,
    field: &Progress,
) -> Error {
    let spec = format.spec();
    let (found, column) = (line.describe(at), line.column(at));
    let (mine, safe) = (char::from(spec.mine), char::from(spec.safe));
    let message = format!("found {found} in column {column}; a cell is {mine:?} or {safe:?}");
    let error = line.error(ErrorKind::ForeignCharacter, at..at, message);

    let text = &line.bytes[span];
    let other = Format::ALL
        .iter()
        .find(|other| other.spec().size_line == spec.size_line && is_row(line, **other));
    let only_zeros = !text.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    if spec.safe == b'o' && line.bytes[at] == b'0' && only_zeros {
        error.with_help("this is a zero where the letter 'o' belongs")
    } else if is_hints(text, spec.mine) || (field.read == 0 && is_hints(text, b'*')) {
        error.with_help(ANSWER)
    } else if let Some(other) = other {
        error.looks_like(*other)
    } else if format.is_square() && is_row(line, Format::Uva) {
        error.with_help(
            "rows of '*' and '.' need two numbers in their size line: rows, then columns",
        )
    } else if is_row(line, Format::Codingame) && text.len() > 1 {
        error.with_help("rows of 'b' and 'o' are codingame's, whose size line is one number")
    } else if line.character(at).is_err() {
        error.with_help("the file is not UTF-8; save it as UTF-8 or as plain ASCII")
    } else {
        error
    }
}

fn is_row(line: &Line<'_>, format: Format) -> bool {
    count_cells(line, 0..line.bytes.len(), format.spec()).is_ok()
}

fn count_cells(line: &Line<'_>, span: Range<usize>, spec: &Spec) -> Result<usize, usize> {
    let mut count = 0;
    cells::each(line, span, spec, |_, _| count += 1).map(|()| count)
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
