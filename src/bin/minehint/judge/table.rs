//! Input, expected and actual output side by side, with the differences marked.

use minehint::Format;
use unicode_width::UnicodeWidthStr;

use super::finding::Finding;
use super::spelling;
use crate::style::{self, paint};

/// The most lines and characters that are shown of each column.
const HEIGHT: usize = 14;
const WIDTH: usize = 21;
/// The last column has room to spare for a prompt.
const LAST_WIDTH: usize = 26;

/// A line with its LF, if it has one.
type Line<'a> = &'a [u8];

#[derive(Clone, Copy, Default)]
struct Row<'a> {
    input: Option<Line<'a>>,
    expected: Option<Line<'a>>,
    actual: Option<Line<'a>>,
}

/// Text with colour in it, and the width that it takes on a screen.
#[derive(Default)]
struct Cell {
    text: String,
    width: usize,
    /// A `^` under each character that differs.
    marks: String,
}

pub fn side_by_side(format: Format, finding: &Finding) -> Vec<String> {
    let example = &finding.example;
    let actual = without_crlf(&example.actual);
    let rows = align(&lines(&example.input), &lines(&example.expected), &lines(&actual));

    let line =
        finding.place.map(|place| place.line.saturating_sub(example.lines_before + 1) as usize);
    let printed = rows.iter().enumerate().filter(|(_, row)| row.actual.is_some());
    let focus = line.and_then(|line| printed.map(|(index, _)| index).nth(line));
    let focus =
        focus.or_else(|| rows.iter().position(|row| row.expected != row.actual)).unwrap_or(0);
    let top = focus.saturating_sub(HEIGHT / 2).min(rows.len().saturating_sub(HEIGHT));
    let shown = &rows[top..rows.len().min(top + HEIGHT)];
    let column =
        finding.place.and_then(|place| place.square).map_or(0, |(_, column)| column as usize - 1);
    let left = column.saturating_sub(WIDTH / 2 / spelling::step(format)) * spelling::step(format);

    let spaces_show = spelling::spaces_are_squares(format);
    let mut table =
        vec![["input", "expected", "actual"].map(|name| Cell::new(style::STRONG, name))];
    let more = || ["⋮"; 3].map(|dots| Cell::new(style::FAINT, dots));
    table.extend((top > 0).then(more));
    for row in shown {
        let same = |line: Option<Line<'_>>| {
            line.map_or_else(Cell::default, |line| {
                Cell::of_line(line, line, left, WIDTH, spaces_show)
            })
        };
        let actual = match (row.actual, row.expected) {
            (Some(actual), expected) => {
                Cell::of_line(actual, expected.unwrap_or(b""), left, LAST_WIDTH, spaces_show)
            }
            (None, Some(_)) => Cell::new(style::BAD, "(missing)"),
            (None, None) => Cell::default(),
        };
        let expected = match row.expected {
            Some(b"\n") if row.actual != row.expected => Cell::new(style::FAINT, "(empty line)"),
            line => same(line),
        };
        table.push([same(row.input), expected, actual]);
    }
    table.extend((top + HEIGHT < rows.len()).then(more));
    lay_out(&table)
}

fn lay_out(table: &[[Cell; 3]]) -> Vec<String> {
    let widths =
        [0, 1].map(|column| table.iter().map(|row| row[column].width).max().unwrap_or(0) + 3);
    let mut lines = Vec::new();
    for [input, expected, actual] in table {
        let padded =
            |cell: &Cell, width: usize| cell.text.clone() + &" ".repeat(width - cell.width);
        lines.push(padded(input, widths[0]) + &padded(expected, widths[1]) + &actual.text);
        if actual.marks.contains('^') {
            lines.push(
                " ".repeat(widths[0] + widths[1]) + &paint(style::BAD, actual.marks.trim_end()),
            );
        }
    }
    lines
}

impl Cell {
    fn new(style: anstyle::Style, text: &str) -> Self {
        Self { text: paint(style, text), width: text.width(), marks: String::new() }
    }

    /// `line`, from character `left` on if it is too wide, marked where it differs from `other`.
    fn of_line(
        line: Line<'_>,
        other: Line<'_>,
        left: usize,
        width: usize,
        spaces_show: bool,
    ) -> Self {
        if line == b"\n" && other != line {
            return Self::new(style::BAD, "(empty line)");
        }
        let text = line.strip_suffix(b"\n").unwrap_or(line);
        let left = if text.len() > WIDTH { left.min(text.len() - WIDTH / 2) } else { 0 };
        let ours = visible(text, spaces_show).skip(left);
        let mut theirs =
            visible(other.strip_suffix(b"\n").unwrap_or(other), spaces_show).skip(left);

        let mut cell = Self::default();
        if left > 0 {
            cell.push("…", false);
        }
        for character in ours {
            if cell.width >= width {
                cell.push("…", false);
                return cell;
            }
            cell.push(&character, theirs.next().is_none_or(|other| other != character));
        }
        if text.len() == line.len() {
            cell.text += &paint(style::BAD, " (no newline)");
        }
        cell.marks += &"^".repeat(theirs.take(width.saturating_sub(cell.width)).count());
        cell
    }

    fn push(&mut self, text: &str, differs: bool) {
        self.text += &if differs { paint(style::BAD, text) } else { text.into() };
        self.marks += &if differs { "^" } else { " " }.repeat(text.width());
        self.width += text.width();
    }
}

/// The characters of a line, with a dot for each space that would not be seen.
fn visible(text: &[u8], spaces_show: bool) -> impl Iterator<Item = String> {
    let (body, margin) = text.split_at(if spaces_show { 0 } else { text.trim_ascii_end().len() });
    style::escaped(body).chain(style::escaped(margin).map(|character| character.replace(' ', "·")))
}

fn without_crlf(text: &[u8]) -> Vec<u8> {
    let is_kept = |&at: &usize| !text[at..].starts_with(b"\r\n");
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}

fn lines(text: &[u8]) -> Vec<Line<'_>> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Pairs the lines, leaving a gap where one side has a line that the other lacks.
fn align<'a>(
    input: &[Line<'a>],
    mut expected: &[Line<'a>],
    mut actual: &[Line<'a>],
) -> Vec<Row<'a>> {
    let is_heading = |line: &&Line<'_>| **line == b"\n" || line[0].is_ascii_uppercase();
    let first_row = expected.iter().take_while(is_heading).count();
    let mut rows = Vec::new();
    while !expected.is_empty() || !actual.is_empty() {
        let unlike = match (expected.first(), actual.first()) {
            (Some(ours), Some(theirs)) => !are_alike(ours, theirs),
            _ => true,
        };
        let (extra, lacking) = (actual.len() > expected.len(), actual.len() < expected.len());
        rows.push(Row {
            input: None,
            expected: (!(unlike && extra)).then(|| expected.split_off_first().copied()).flatten(),
            actual: (!(unlike && lacking)).then(|| actual.split_off_first().copied()).flatten(),
        });
    }

    // The input's first row stands level with the answer's.
    let size_lines = usize::from(input.first().is_some_and(|line| line[0].is_ascii_digit()));
    let answered = rows.iter().enumerate().filter(|(_, row)| row.expected.is_some());
    let level = answered.map(|(index, _)| index).nth(first_row).unwrap_or(0);
    if level < size_lines {
        rows.insert(0, Row::default());
    }
    let start = level.saturating_sub(size_lines);
    rows.resize(rows.len().max(start + input.len()), Row::default());
    rows[start..].iter_mut().zip(input).for_each(|(row, line)| row.input = Some(line));
    rows
}

/// Whether two lines are tries at the same thing: both empty, both titles, or both rows.
fn are_alike(ours: Line<'_>, theirs: Line<'_>) -> bool {
    let (ours, theirs) = (ours.trim_ascii(), theirs.trim_ascii());
    let is_wordy =
        |line: &[u8]| line.iter().any(|&byte| byte.is_ascii_alphabetic() && !b"bo".contains(&byte));
    match (is_wordy(ours), is_wordy(theirs)) {
        (true, true) => theirs.ends_with(ours) || ours.len().abs_diff(theirs.len()) < 3,
        (false, false) => ours.is_empty() == theirs.is_empty(),
        _ => !ours.is_empty() && theirs.ends_with(ours),
    }
}
