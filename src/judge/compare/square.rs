//! The squares of a field as they were printed, and places in an output.

use crate::board::{Field, Hint, Hints};
use crate::format::Dialect;
use crate::judge::profile::{Block, Shown};
use crate::words::quoted;

/// One square: what belongs there, and what the program means by its symbol.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub row: usize,
    pub column: usize,
    pub right: Hint,
    pub shown: Shown,
}

/// One field of a trial, with the squares that the program has printed for it.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a> {
    pub dialect: &'a Dialect,
    /// The field's place in its trial.
    pub index: usize,
    pub field: &'a Field,
    pub hints: &'a Hints,
    pub block: &'a Block,
    /// The whole output.
    pub text: &'a [u8],
}

/// Where in a trial a fault shows.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub field: usize,
    pub square: Option<(usize, usize)>,
    pub piece: Option<usize>,
    /// What is to be seen there, as a sentence.
    pub description: String,
}

impl Square {
    pub fn is_wrong(self) -> bool {
        self.shown != Shown::of(self.right)
    }

    /// Whether it is a mine and is not shown as one, or the other way round.
    pub fn is_wrong_mine(self) -> bool {
        self.right.is_mine() != (self.shown == Shown::Mine)
    }

    pub fn shows(self, count: usize) -> bool {
        self.shown.count().map(usize::from) == Some(count)
    }
}

impl<'a> Grid<'a> {
    /// The squares that were printed.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let columns = self.field.columns();
        let square = move |(at, (right, &shown))| Square {
            row: at / columns,
            column: at % columns,
            right,
            shown,
        };
        let squares = self.hints.iter().zip(&self.block.squares).enumerate().map(square);
        squares.filter(|square| square.shown != Shown::Missing)
    }

    /// The safe squares, each with its right count.
    pub fn counts(self) -> impl Iterator<Item = (Square, u8)> + Clone {
        self.squares().filter_map(|square| Some((square, square.right.count()?)))
    }

    pub fn shown_at(self, row: usize, column: usize) -> Shown {
        self.block.squares[row * self.field.columns() + column]
    }

    pub fn printed(self, square: Square) -> &'a [u8] {
        self.block.printed(self.text, square.row * self.field.columns() + square.column)
    }

    /// Where in the output a square starts.
    pub fn offset(self, (row, column): (usize, usize)) -> usize {
        self.block.spans[row * self.field.columns() + column].start
    }

    /// Whether a square differs from the answer's, be it only in its symbol.
    pub fn is_misprinted(self, square: Square) -> bool {
        self.printed(square) != [self.dialect.symbol(square.right) as u8]
    }

    /// The mines around a square, which may be a mine itself.
    pub fn mines_near(self, row: usize, column: usize) -> impl Iterator<Item = (usize, usize)> {
        self.field.neighbours(row, column).filter(move |&place| self.field[place])
    }

    pub fn spot(self, square: Square) -> Spot {
        let shown = quoted(self.printed(square));
        let right = quoted(&[self.dialect.symbol(square.right) as u8]);
        let description = format!("A square shows {shown} where {right} belongs.");
        let square = Some((square.row, square.column));
        Spot { field: self.index, square, piece: None, description }
    }
}

impl Spot {
    pub fn at_field(field: usize) -> Self {
        Self { field, ..Self::default() }
    }

    pub fn at_piece(field: usize, piece: usize, description: impl Into<String>) -> Self {
        Self { field, square: None, piece: Some(piece), description: description.into() }
    }
}

/// How many lines lie between a square and the nearest edge.
pub fn depth(field: &Field, row: usize, column: usize) -> usize {
    row.min(column).min(field.rows() - 1 - row).min(field.columns() - 1 - column)
}
