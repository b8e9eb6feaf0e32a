//! One line as a row of squares.

use std::ops::Range;

use crate::error::{Error, ErrorKind, Result};
use crate::read::{Flaw, Line, cell_borders, walk};
use crate::solve::notation::{Notation, is_punctuation};
use crate::solve::tile::Tile;

const NO_BLANK_SQUARE: &str =
    "write '0' for an open square with no mine around it, and '?' for a hidden one";

/// How the squares of a row stand on its line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub squares: usize,
    /// Whether separators stand between the squares.
    pub is_spaced: bool,
    /// The empty spreadsheet cells in front of the squares.
    pub indent: usize,
    /// Where the first empty cell beside the squares is, if each square has a cell of its own.
    pub margin: Option<usize>,
    /// Whether the margin is more than one separator that closes the row.
    pub has_wide_margin: bool,
}

impl Row {
    /// Reads a line that is not blank, and gives each square to `visit`.
    pub fn read(line: &Line<'_>, notation: &Notation, mut visit: impl FnMut(Tile)) -> Result<Self> {
        let content = line.content();
        let take = |at| {
            let byte: u8 = line.bytes[at];
            let symbol = if byte.is_ascii() { byte.into() } else { line.character(at)?.ok()? };
            visit(notation.tile(symbol)?);
            Some((1, symbol.len_utf8()))
        };
        let cells = walk(line, content.clone(), take, |at| line.skip_separators(at));
        let cells = match cells {
            Ok(cells) if cells.is_one_row() => cells,
            Err(Flaw::EmptyCell(at)) => return Err(empty_cell(line, at..at, "a cell is empty")),
            Err(Flaw::Foreign(at)) => return Err(foreign(line, at)),
            Ok(_) => return Err(number_as_square(line).unwrap_or(unevenly_spaced(line))),
        };

        let (squares, first_gap) = (cells.count, &line.bytes[cells.first_gap]);
        let borders = |separators| cell_borders(separators, first_gap.contains(&b'\t'));
        let indent = borders(&line.bytes[..content.start]);
        let after = borders(&line.bytes[content.end..]);
        let margin = if squares > 1 && borders(first_gap) == 0 {
            None
        } else if indent > 0 {
            Some(0)
        } else {
            (after > 0).then_some(line.bytes.len())
        };
        let has_wide_margin = indent > 0 || after > 1;
        Ok(Self { squares, is_spaced: !first_gap.is_empty(), indent, margin, has_wide_margin })
    }

    /// The row that `line` is, if it is one.
    pub fn of(line: &Line<'_>, notation: &Notation) -> Option<Self> {
        Self::read(line, notation, |_| {}).ok()
    }
}

/// The refusal of a row that writes some squares as a number, such as 10, -1 or 2.0.
fn number_as_square(line: &Line<'_>) -> Option<Error> {
    let text = str::from_utf8(&line.bytes[line.content()]).ok()?;
    let cell = text.split(is_punctuation).find(|cell| cell.chars().count() > 1)?;
    // Between spaces, `12` may as well be two hints beside a square that is left blank.
    let is_code = matches!(cell.parse(), Ok(-9..0 | 10 | 99))
        || text.contains([',', ';', '\t']) && cell.parse::<f64>().is_ok();
    let at = line.content().start + text.find(cell).filter(|_| is_code)?;
    let message = format!("{cell} is no hint, and a square is one symbol");
    let help = "write a hint as one digit, a hidden square as '?' and a mine as '*'";
    Some(line.error(ErrorKind::RowLength, at..at + cell.len(), message).with_help(help))
}

fn unevenly_spaced(line: &Line<'_>) -> Error {
    let message = "spaces stand between all squares of a row, or between none";
    let start = line.content().start;
    line.error(ErrorKind::RowLength, start..start, message).with_help(NO_BLANK_SQUARE)
}

fn foreign(line: &Line<'_>, at: usize) -> Error {
    if let Some(error) = number_as_square(line).filter(|_| line.bytes[at] == b'9') {
        return error;
    }
    let message = format!("found {}, which stands for no square", line.describe(at));
    line.unexpected(ErrorKind::ForeignCharacter, at, message)
        .or_help("a hint is 0 to 8, or '.' for zero, and a board has no title or comment")
}

pub(super) fn empty_cell(line: &Line<'_>, span: Range<usize>, message: &str) -> Error {
    line.error(ErrorKind::EmptyCell, span, message).with_help(NO_BLANK_SQUARE)
}
