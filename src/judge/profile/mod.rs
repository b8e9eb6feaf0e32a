//! How one program prints its squares, and the reading of an output by that.
//!
//! A profile is fitted once, to a few outputs. Every other output of the program is read through
//! it, so the diagnosis and the marks see the same squares.

mod cells;
mod fit;
mod locate;
mod pieces;
mod shown;
mod symbols;

use std::cell::Cell;

pub(super) use self::cells::{ESCAPE, Spelling, is_list};
pub(super) use self::locate::{Block, Reading, TELLING_WIDTH};
pub(super) use self::pieces::{Kind, Piece};
pub use self::shown::{ShownField, shown_fields};
pub(super) use self::symbols::{Shown, Symbols};
use crate::board::Hints;
use crate::format::Dialect;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Profile {
    pub spelling: Spelling,
    pub symbols: Symbols,
    pub shape: Shape,
    /// How many lines too many, or too few, it prints at the top, bottom, left and right.
    pub margins: [isize; 4],
    /// Whether other text, such as a prompt, may stand in front of a row.
    pub has_prefixes: bool,
    /// Whether each field's rows lie between its title and the next.
    pub follows_titles: bool,
}

/// How the squares of a field are arranged in lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Rows,
    /// Empty lines or debug output stand between the rows.
    Interrupted,
    /// All rows stand on one line.
    Joined,
    OnePerLine,
}

/// An output, with the answers that it should hold.
#[derive(Clone, Copy)]
pub(super) struct Output<'a> {
    pub text: &'a [u8],
    pub answers: &'a [Hints],
    pub ended_well: bool,
}

/// How many more bytes and squares may be looked at. An output of any size or kind thus takes a
/// time in proportion to its length; when that is used up, no more rows are found.
struct Budget(Cell<usize>);

impl Budget {
    fn of(outputs: &[Output<'_>]) -> Self {
        let bytes: usize = outputs.iter().map(|output| output.text.len()).sum();
        Self(Cell::new(4_000_000 + 12 * bytes))
    }

    fn spend(&self, work: usize) -> Option<()> {
        self.0.set(self.0.get().saturating_sub(work));
        (self.0.get() > 0).then_some(())
    }
}

impl Profile {
    /// The profile of a right program.
    pub fn of(dialect: &Dialect) -> Self {
        let spelling = match (dialect.has_space_squares(), dialect.answer_spaced) {
            (false, false) => Spelling::Packed,
            (false, true) => Spelling::Words,
            (true, false) => Spelling::Positions,
            (true, true) => Spelling::SpacedPositions,
        };
        Self {
            spelling,
            symbols: Symbols::of(dialect),
            shape: Shape::Rows,
            margins: [0; 4],
            has_prefixes: false,
            follows_titles: true,
        }
    }

    pub fn has_margins(&self) -> bool {
        self.margins != [0; 4]
    }

    /// The lines of squares that the program prints for a field, and the squares in each.
    pub fn size(&self, answer: &Hints) -> (usize, usize) {
        let [top, bottom, left, right] = self.margins;
        let rows = answer.rows().saturating_add_signed(top + bottom);
        let columns = answer.columns().saturating_add_signed(left + right);
        match self.shape {
            Shape::Rows | Shape::Interrupted => (rows, columns),
            Shape::Joined => (1, rows * columns),
            Shape::OnePerLine => (rows * columns, 1),
        }
    }
}
