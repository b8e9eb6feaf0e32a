//! A board in play.

use super::puzzle::Puzzle;
use super::step::Step;
use super::tile::Tile;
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
/// assert_eq!((game.last_opened(), game.flag_count()), (&[(1, 0)][..], 1));
/// assert_eq!(game.three_bv(), 2);
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    field: Field,
    hints: Hints,
    covers: Vec<Cover>,
    safe_left: usize,
    flags: usize,
    is_lost: bool,
    last_opened: Vec<(usize, usize)>,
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
pub(super) enum Cover {
    Hidden,
    Flagged,
    Open,
}

impl Game {
    /// Starts a game with every square hidden.
    pub fn new(field: Field) -> Self {
        let squares = field.as_slice().len();
        Self {
            hints: field.hints(),
            covers: vec![Cover::Hidden; squares],
            safe_left: squares - field.mines().count(),
            flags: 0,
            is_lost: false,
            last_opened: Vec::new(),
            field,
        }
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

    /// The number of flags on the board.
    pub fn flag_count(&self) -> usize {
        self.flags
    }

    /// The squares that the latest move opened, each after the zero that opened it.
    ///
    /// There are none after a flag, after a move that did nothing, and in a restored game.
    pub fn last_opened(&self) -> &[(usize, usize)] {
        &self.last_opened
    }

    /// The first step of the solver that the player has yet to act on: it has a safe square that is
    /// not open, or a mine without a flag.
    ///
    /// Flags play no part in the reasoning, so a safe square may have a wrong one. That has to come
    /// off before [`reveal`](Self::reveal) opens the square.
    ///
    /// It is `None` if the game has ended, or if the solver proves nothing that is left to do.
    pub fn next_step(&self) -> Option<Step> {
        if self.state() != GameState::Playing {
            return None;
        }
        // Steps name only hidden squares, so none of their safe ones is open.
        let is_done = |step: &Step| {
            step.safe().is_empty()
                && step.mines().iter().all(|&(row, column)| self.is_flagged(row, column))
        };
        let mut next = None;
        let keep_first = |step| {
            if next.is_none() && !is_done(&step) {
                next = Some(step);
            }
        };
        self.puzzle().solve_explained(keep_first).ok()?;
        next
    }

    /// What the player sees, for the solver. Flags are left out, since they may be wrong.
    pub fn puzzle(&self) -> Puzzle {
        let tile = |row, column| self.tile(row, column).unwrap_or(Tile::Hidden);
        Puzzle::from_fn(self.field.rows(), self.field.columns(), tile)
            .with_mines(self.field.mines().count())
    }

    /// Opens a square that has no flag, and everything around each zero that this opens.
    pub fn reveal(&mut self, row: usize, column: usize) -> GameState {
        self.last_opened.clear();
        if self.state() == GameState::Playing {
            self.flood(row, column);
        }
        self.state()
    }

    /// Puts a flag on a hidden square, or takes it away.
    pub fn toggle_flag(&mut self, row: usize, column: usize) {
        self.last_opened.clear();
        let (cover, flags) = match self.cover(row, column) {
            _ if self.state() != GameState::Playing => return,
            Some(Cover::Hidden) => (Cover::Flagged, self.flags + 1),
            Some(Cover::Flagged) => (Cover::Hidden, self.flags - 1),
            Some(Cover::Open) | None => return,
        };
        self.covers[row * self.field.columns() + column] = cover;
        self.flags = flags;
    }

    /// Opens the other neighbours of an open square that has as many flags around it as its hint.
    pub fn chord(&mut self, row: usize, column: usize) -> GameState {
        self.last_opened.clear();
        if self.state() == GameState::Playing && self.has_its_flags(row, column) {
            self.field.neighbours(row, column).for_each(|(row, column)| self.flood(row, column));
        }
        self.state()
    }

    /// The board's 3BV: the fewest clicks that open all of it from the start, without chords.
    pub fn three_bv(&self) -> usize {
        let mut game = Self::new(self.field.clone());
        let mut clicks = 0;
        for (at, _) in self.hints.as_slice().iter().enumerate().filter(|&(_, &hint)| hint == 0) {
            if game.covers[at] == Cover::Hidden {
                game.reveal(at / self.field.columns(), at % self.field.columns());
                clicks += 1;
            }
        }
        clicks + game.safe_left
    }

    /// Whether a square is open, and has as many flags around it as its hint.
    fn has_its_flags(&self, row: usize, column: usize) -> bool {
        let neighbours = self.field.neighbours(row, column);
        let flags = neighbours.filter(|&(row, column)| self.is_flagged(row, column)).count();
        self.tile(row, column) == Some(Tile::Open(flags as u8))
    }

    fn cover(&self, row: usize, column: usize) -> Option<Cover> {
        self.hints.get(row, column).map(|_| self.covers[row * self.field.columns() + column])
    }

    fn flood(&mut self, row: usize, column: usize) {
        let mut next = self.last_opened.len();
        self.open((row, column));
        while let Some(&(row, column)) = self.last_opened.get(next) {
            if self.hints[(row, column)] == Hint::Safe(0) {
                self.field.neighbours(row, column).for_each(|square| self.open(square));
            }
            next += 1;
        }
    }

    #[inline]
    fn open(&mut self, (row, column): (usize, usize)) {
        if self.cover(row, column) == Some(Cover::Hidden) {
            self.covers[row * self.field.columns() + column] = Cover::Open;
            let is_mine = self.hints[(row, column)].is_mine();
            self.is_lost |= is_mine;
            self.safe_left -= usize::from(!is_mine);
            self.last_opened.push((row, column));
        }
    }
}

#[cfg(feature = "serde")]
impl Game {
    pub(super) fn covers(&self) -> &[Cover] {
        &self.covers
    }

    /// The game with a cover for each square, or `None` if no moves lead there.
    ///
    /// Any set of safe squares can be open, since flags can stop a flood and then be taken away.
    pub(super) fn resume(field: Field, covers: Vec<Cover>) -> Option<Self> {
        let count = |wanted| covers.iter().filter(|&&cover| cover == wanted).count();
        let open = count(Cover::Open);
        let flags = count(Cover::Flagged);
        let mut game = Self { covers, flags, ..Self::new(field) };
        let is_open =
            |&(row, column): &(usize, usize)| game.cover(row, column) == Some(Cover::Open);
        let exploded: Vec<_> = game.field.mines().filter(is_open).collect();
        game.safe_left -= open - exploded.len();
        game.is_lost = !exploded.is_empty();
        let is_possible = match exploded[..] {
            // A field with no safe square is won before any flag can be set.
            [] => flags == 0 || open + game.safe_left > 0,
            [_] => game.safe_left > 0,
            [(row, column), ..] => {
                game.field.neighbours(row, column).any(|hint| game.is_chord(hint, &exploded))
            }
        };
        is_possible.then_some(game)
    }

    /// Whether the last move may have been a chord here that opened all of `mines`.
    fn is_chord(&self, (row, column): (usize, usize), mines: &[(usize, usize)]) -> bool {
        let neighbours = || self.field.neighbours(row, column);
        self.has_its_flags(row, column)
            && neighbours().all(|(row, column)| self.cover(row, column) != Some(Cover::Hidden))
            && mines.iter().all(|mine| neighbours().any(|square| square == *mine))
    }
}
