//! What follows from a puzzle.

use std::fmt;

use super::contradiction;
use super::deduce::{Rest, solve};
use super::puzzle::Puzzle;
use super::rules::Knowledge;
use super::step::Step;
use super::tile::Tile;
use crate::error::Result;

/// What follows from a [`Puzzle`]. It displays as the puzzle does, with certain squares filled in.
#[derive(Clone, Debug)]
pub struct Analysis {
    solved: Puzzle,
    rest: Rest,
}

impl Puzzle {
    /// Finds every hidden square that is certain, and with the number of mines, each one's chance.
    ///
    /// The effort is bounded; see [`Analysis::is_complete`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Contradiction`](crate::ErrorKind::Contradiction) if no layout of mines fits.
    pub fn solve(&self) -> Result<Analysis> {
        Analysis::new(self, None)
    }

    /// The same, and tells `explain` each step, the simplest that is possible first.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve).
    pub fn solve_explained(&self, mut explain: impl FnMut(Step)) -> Result<Analysis> {
        Analysis::new(self, Some(&mut explain))
    }
}

impl Analysis {
    fn new(puzzle: &Puzzle, explain: Option<&mut dyn FnMut(Step)>) -> Result<Self> {
        let mut board = Knowledge::from_tiles(puzzle.rows, puzzle.columns, &puzzle.tiles);
        let known = puzzle.tiles.iter().filter(|&&tile| tile == Tile::Mine).count() as isize;
        board.mines_left = puzzle.mines.map(|mines| mines.try_into().unwrap_or(isize::MAX) - known);
        board.explain = explain;
        let rest = solve(&mut board).map_err(|_| contradiction::blame(puzzle))?;

        let mut solved = puzzle.clone();
        for (row, tiles) in solved.tiles.chunks_mut(puzzle.columns.max(1)).enumerate() {
            let hidden = tiles.iter_mut().enumerate().filter(|(_, tile)| **tile == Tile::Hidden);
            hidden.for_each(|(column, tile)| *tile = board.tile(board.square(row, column)));
        }
        Ok(Self { solved, rest })
    }

    /// What is now known of a square, or `None` outside the board.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        self.solved.tile(row, column)
    }

    /// The chance that a square holds a mine, if every layout that fits is equally likely.
    ///
    /// It is `None` outside the board. For a square that is still hidden, it is also `None` if the
    /// number of mines is not known, or the analysis is not complete.
    pub fn probability(&self, row: usize, column: usize) -> Option<f64> {
        match self.tile(row, column)? {
            Tile::Mine => Some(1.0),
            Tile::Safe | Tile::Open(_) => Some(0.0),
            Tile::Hidden => {
                let Rest::Weighed { near, far } = &self.rest else { return None };
                Some(
                    near.binary_search_by_key(&(row, column), |(place, _)| *place)
                        .map_or(*far, |at| near[at].1),
                )
            }
        }
    }

    /// The `(row, column)` of each square that is certainly safe and not open, row after row.
    pub fn safe_squares(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.squares(Tile::Safe)
    }

    /// The `(row, column)` of each square that is certainly a mine, known ones included.
    pub fn mines(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.squares(Tile::Mine)
    }

    /// The square to open next: the first that is certainly safe, or else the [`safest`].
    ///
    /// [`safest`]: Self::safest
    pub fn best_square(&self) -> Option<(usize, usize)> {
        self.safe_squares().next().or_else(|| self.safest())
    }

    /// The best guess: of the squares that are still uncertain, the least likely to be a mine.
    ///
    /// It never gives one that is certainly safe; [`best_square`](Self::best_square) does. It is
    /// `None` if no square is uncertain, or if their chances are not known.
    pub fn safest(&self) -> Option<(usize, usize)> {
        let hidden = self.squares(Tile::Hidden);
        let chances =
            hidden.map_while(|(row, column)| Some((self.probability(row, column)?, (row, column))));
        chances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| square)
    }

    /// Whether all that follows has been found. If not, the limit on effort was reached: what is
    /// marked is still certain, but there may be more.
    pub fn is_complete(&self) -> bool {
        !matches!(self.rest, Rest::TooHard)
    }

    fn squares(&self, tile: Tile) -> impl Iterator<Item = (usize, usize)> + Clone {
        let Puzzle { tiles, columns, .. } = &self.solved;
        let found = (0..tiles.len()).filter(move |&at| tiles[at] == tile);
        found.map(move |at| (at / columns, at % columns))
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solved.fmt(f)
    }
}
