//! One line as a row of squares.

use std::ops::Range;

use crate::error::{Error, ErrorKind, Result};
use crate::read::{Flaw, Line, cell_borders, walk};
use crate::solve::notation::Notation;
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
}

impl Row {
    /// Reads a line that is not blank, and gives each square to `visit`.
    pub fn read(line: &Line<'_>, notation: &Notation, mut visit: impl FnMut(Tile)) -> Result<Self> {
        let content = line.content();
        let take = |at| {
            let byte: u8 = line.bytes[at];
            let symbol = if byte.is_ascii() { byte.into() } else { line.character(at).ok()? };
            visit(notation.tile(symbol)?);
            Some((1, symbol.len_utf8()))
        };
        let cells = walk(line, content.clone(), take, |at| line.skip_separators(at));
        let cells = cells.map_err(|flaw| match flaw {
            Flaw::Foreign(at) => foreign(line, at),
            Flaw::EmptyCell(at) => empty_cell(line, at..at, "a cell is empty"),
        })?;
        if !cells.is_one_row() {
            let message = "spaces stand between all squares of a row, or between none";
            let error = line.error(ErrorKind::RowLength, content.start..content.start, message);
            return Err(error.with_help(NO_BLANK_SQUARE));
        }

        let (squares, first_gap) = (cells.count, &line.bytes[cells.first_gap]);
        let borders = |separators| cell_borders(separators, first_gap.contains(&b'\t'));
        let indent = borders(&line.bytes[..content.start]);
        let margin = if squares > 1 && borders(first_gap) == 0 {
            None
        } else if indent > 0 {
            Some(0)
        } else {
            (borders(&line.bytes[content.end..]) > 0).then_some(line.bytes.len())
        };
        Ok(Self { squares, is_spaced: !first_gap.is_empty(), indent, margin })
    }

    /// The row that `line` is, if it is one.
    pub fn of(line: &Line<'_>, notation: &Notation) -> Option<Self> {
        Self::read(line, notation, |_| {}).ok()
    }
}

fn foreign(line: &Line<'_>, at: usize) -> Error {
    let message = format!("found {}, which stands for no square", line.describe(at));
    line.unexpected(ErrorKind::ForeignCharacter, at, message)
        .or_help("a hint is 0 to 8, or '.' for zero, and a board has no title or comment")
}

pub(super) fn empty_cell(line: &Line<'_>, span: Range<usize>, message: &str) -> Error {
    line.error(ErrorKind::EmptyCell, span, message).with_help(NO_BLANK_SQUARE)
}
