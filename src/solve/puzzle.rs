//! A partly open board.

use std::fmt::{self, Write};

use super::source::Source;
use super::tile::Tile;

/// A partly open board, to be solved. Rows and columns are counted from 0.
///
/// ```
/// use minehint::{Puzzle, Tile};
///
/// let puzzle: Puzzle = "121\n???\n???".parse()?;
/// let analysis = puzzle.with_mines(3).solve()?;
/// assert_eq!(analysis.to_string(), "121\n*-*\n???\n");
/// assert_eq!(analysis.tile(1, 1), Some(Tile::Safe));
/// assert_eq!(analysis.probability(2, 0), Some(1.0 / 3.0));
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) tiles: Vec<Tile>,
    pub(super) mines: Option<usize>,
    /// The text that it was read from, for errors to point into.
    pub(super) source: Option<Source>,
}

impl Puzzle {
    /// Makes a puzzle by asking `tile(row, column)` about each square, row after row.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut tile: impl FnMut(usize, usize) -> Tile,
    ) -> Self {
        let tiles =
            (0..rows.saturating_mul(columns)).map(|at| tile(at / columns, at % columns)).collect();
        Self { rows, columns, tiles, mines: None, source: None }
    }

    /// Sets the number of mines on the whole board, known ones included.
    #[must_use]
    pub fn with_mines(self, mines: usize) -> Self {
        Self { mines: Some(mines), ..self }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of mines, if it is known.
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// What is known of a square, or `None` outside the board.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        (row < self.rows && column < self.columns).then(|| self.tiles[row * self.columns + column])
    }
}

/// Rows of digits, `?`, `*` and `-`, each ending in a line feed. Text that was read keeps its
/// spaces, and its `.` and `F` where they have their usual meaning.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            return source.respell(&self.tiles, f);
        }
        self.tiles.chunks(self.columns.max(1)).try_for_each(|tiles| {
            tiles.iter().try_for_each(|tile| f.write_char(tile.symbol()))?;
            f.write_char('\n')
        })
    }
}
