//! The text of a puzzle: the answer keeps its spacing, and errors point into it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::notation::Notation;
use super::tile::Tile;
use crate::read::{Ending, Line};

#[derive(Clone, Debug)]
pub(super) struct Source {
    first_line: u64,
    /// The lines of the rows, end to end.
    text: Arc<String>,
    notation: Notation,
}

impl Source {
    pub fn new(first_line: u64, text: String, notation: Notation) -> Self {
        Self { first_line, text: Arc::new(text), notation }
    }

    /// Writes the text with each hidden square as it is in `tiles`. A named symbol gives way to the
    /// usual one, since it may mean something else in an answer.
    pub fn respell(&self, tiles: &[Tile], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tiles = tiles.iter();
        let respelled = |symbol| match self.notation.tile(symbol).map(|old| (old, tiles.next())) {
            Some((old, Some(new))) if old == Tile::Hidden || !self.notation.is_usual(symbol) => {
                new.symbol()
            }
            _ => symbol,
        };
        f.write_str(&self.text.chars().map(respelled).collect::<String>())
    }

    pub fn line(&self, row: usize) -> Line<'_> {
        let bytes = self.row(row).as_bytes();
        Line { number: self.first_line + row as u64, bytes, ending: Ending::Lf }
    }

    /// Where a square stands in the line of its row.
    pub fn span(&self, row: usize, column: usize) -> Range<usize> {
        // No text has a 9, but `Puzzle::from_fn` takes one, and the error has to point at it.
        let is_square = |symbol: char| symbol == '9' || self.notation.tile(symbol).is_some();
        let square = self.row(row).match_indices(is_square).nth(column);
        square.map_or(0..0, |(at, symbol)| at..at + symbol.len())
    }

    fn row(&self, row: usize) -> &str {
        self.text.lines().nth(row).unwrap_or_default()
    }
}
