//! A board in play.

use std::collections::VecDeque;

use super::puzzle::{Puzzle, Tile};
use crate::board::{Field, Hint, Hints};

/// A board in play. Rows and columns are counted from 0.
///
/// A move outside the board, or after the game has ended, does nothing.
///
/// ```
/// use minehint::{Game, GameState, Tile};
///
/// let mut game = Game::new("*...\n....".parse()?);
/// assert_eq!(game.reveal(0, 3), GameState::Playing);
/// assert_eq!(game.tile(1, 1), Some(Tile::Open(1)));
/// game.toggle_flag(0, 0);
/// assert_eq!(game.chord(1, 1), GameState::Won);
/// assert_eq!(game.three_bv(), 2);
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    field: Field,
    hints: Hints,
    covers: Vec<Cover>,
    safe_left: usize,
    is_lost: bool,
}

/// Whether a [`Game`] goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameState {
    /// Some safe squares are still hidden.
    Playing,
    /// Every safe square is open.
    Won,
    /// A mine has been opened.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cover {
    Hidden,
    Flagged,
    Open,
}

impl Game {
    /// Starts a game with every square hidden.
    pub fn new(field: Field) -> Self {
        let squares = field.as_slice().len();
        let (hints, safe_left) = (field.hints(), squares - field.mines().count());
        Self { field, hints, covers: vec![Cover::Hidden; squares], safe_left, is_lost: false }
    }

    /// Where the mines are.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Whether the game is won, lost, or goes on.
    pub fn state(&self) -> GameState {
        match self.safe_left {
            _ if self.is_lost => GameState::Lost,
            0 => GameState::Won,
            _ => GameState::Playing,
        }
    }

    /// What the player sees on a square, or `None` outside the board. A flagged square is hidden.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        Some(match (self.cover(row, column)?, self.hints[(row, column)]) {
            (Cover::Open, Hint::Safe(count)) => Tile::Open(count),
            (Cover::Open, Hint::Mine) => Tile::Mine,
            (Cover::Hidden | Cover::Flagged, _) => Tile::Hidden,
        })
    }

    /// Whether a square has a flag.
    pub fn is_flagged(&self, row: usize, column: usize) -> bool {
        self.cover(row, column) == Some(Cover::Flagged)
    }

    /// What the player sees, for the solver. Flags are left out, since they may be wrong.
    pub fn puzzle(&self) -> Puzzle {
        let tile = |row, column| self.tile(row, column).unwrap_or(Tile::Hidden);
        Puzzle::from_fn(self.field.rows(), self.field.columns(), tile)
            .with_mines(self.field.mines().count())
    }

    /// Opens a square that has no flag, and everything around each zero that this opens.
    pub fn reveal(&mut self, row: usize, column: usize) -> GameState {
        if self.state() == GameState::Playing {
            self.flood(row, column);
        }
        self.state()
    }

    /// Puts a flag on a hidden square, or takes it away.
    pub fn toggle_flag(&mut self, row: usize, column: usize) {
        let cover = match self.cover(row, column).filter(|_| self.state() == GameState::Playing) {
            Some(Cover::Hidden) => Cover::Flagged,
            Some(Cover::Flagged) => Cover::Hidden,
            Some(Cover::Open) | None => return,
        };
        self.covers[row * self.field.columns() + column] = cover;
    }

    /// Opens the other neighbours of an open square that has as many flags around it as its hint.
    pub fn chord(&mut self, row: usize, column: usize) -> GameState {
        let neighbours = self.field.neighbours(row, column);
        let flags =
            neighbours.clone().filter(|&(row, column)| self.is_flagged(row, column)).count();
        if self.state() == GameState::Playing
            && self.tile(row, column) == Some(Tile::Open(flags as u8))
        {
            neighbours.for_each(|(row, column)| self.flood(row, column));
        }
        self.state()
    }

    /// The board's 3BV: the fewest clicks that open all of it from the start, without chords.
    pub fn three_bv(&self) -> usize {
        let (mut game, mut clicks) = (Self::new(self.field.clone()), 0);
        for (at, _) in self.hints.as_slice().iter().enumerate().filter(|&(_, &hint)| hint == 0) {
            if game.covers[at] == Cover::Hidden {
                game.flood(at / self.field.columns(), at % self.field.columns());
                clicks += 1;
            }
        }
        clicks + game.safe_left
    }

    fn cover(&self, row: usize, column: usize) -> Option<Cover> {
        self.hints.get(row, column).map(|_| self.covers[row * self.field.columns() + column])
    }

    fn flood(&mut self, row: usize, column: usize) {
        let mut zeros = VecDeque::new();
        self.open((row, column), &mut zeros);
        while let Some((row, column)) = zeros.pop_front() {
            self.field.neighbours(row, column).for_each(|square| self.open(square, &mut zeros));
        }
    }

    #[inline]
    fn open(&mut self, (row, column): (usize, usize), zeros: &mut VecDeque<(usize, usize)>) {
        if self.cover(row, column) == Some(Cover::Hidden) {
            self.covers[row * self.field.columns() + column] = Cover::Open;
            let hint = self.hints[(row, column)];
            self.is_lost |= hint.is_mine();
            self.safe_left -= usize::from(!hint.is_mine());
            zeros.extend((hint == Hint::Safe(0)).then_some((row, column)));
        }
    }
}
