//! How a program answers one lone mine. Its other answers are compared with that.
//!
//! A slip costs points only once. So if a direction is miscounted here, later tests skip each square
//! that has a mine in that direction.

use crate::board::Hint;
use crate::judge::compare::{Grid, Shown, Square, depth};

/// Steps to a mine of this length or more count as alike.
const FAR: isize = 2;

#[derive(Default)]
pub struct Baseline {
    /// What it adds to every count.
    surplus: u8,
    /// The step to the mine from each square that is wrong.
    spoiled: Vec<(isize, isize)>,
    /// Whether the mine itself is not shown as one.
    loses_mine: bool,
    /// How many neighbours the mine has, and how many of them miscount it.
    pub directions: usize,
    pub miscounted: usize,
    /// Whether every safe square looks the same.
    pub is_uniform: bool,
}

impl Baseline {
    /// Reads the answer to a field with one mine inside `margin`.
    pub fn read(grid: Grid<'_>, margin: usize) -> Option<Self> {
        let inner = grid.squares().filter(|at| depth(grid.field, at.row, at.column) >= margin);
        let mine = inner.clone().find(|square| square.right.is_mine())?;
        let safe: Vec<_> = inner.filter(|square| !square.right.is_mine()).collect();
        let first_zero = safe.iter().find(|square| square.right == Hint::Safe(0));
        let surplus = first_zero.and_then(|square| square.shown.count()).unwrap_or(0);
        let mut baseline = Self { surplus, loses_mine: mine.is_wrong(), ..Self::default() };
        let wrong: Vec<_> = safe.iter().filter(|square| !baseline.shows_count(**square)).collect();
        baseline.spoiled =
            wrong.iter().map(|square| step(**square, (mine.row, mine.column))).collect();
        // A count that is too high says nothing of its direction, if squares further off have one too.
        let is_miscounted = |one: &&&Square| {
            one.right == Hint::Safe(1)
                && (!baseline.reaches_far() || one.shown.count().unwrap_or(0) <= surplus)
        };
        let baseline = Self {
            directions: safe.iter().filter(|square| square.right == Hint::Safe(1)).count(),
            miscounted: wrong.iter().filter(is_miscounted).count(),
            is_uniform: safe.iter().all(|square| square.shown == safe[0].shown),
            ..baseline
        };
        // With neither the mine nor the zeros in place, it may be the answer to any field.
        (!(baseline.reaches_far() && baseline.loses_mine) || baseline.is_uniform)
            .then_some(baseline)
    }

    /// Whether the mine changes squares that do not touch it, as with a count that is not reset.
    pub fn reaches_far(&self) -> bool {
        self.spoiled.iter().any(|(down, right)| down.abs().max(right.abs()) == FAR)
    }

    pub fn wrong_squares(&self) -> usize {
        self.spoiled.len()
    }

    /// What is wrong with all squares of a kind, as a sentence.
    pub fn fault(&self) -> Option<&'static str> {
        let surplus = (self.surplus > 0).then_some("Even a square with no mine near gets a count.");
        surplus.or(self.loses_mine.then_some("A mine is not shown as one."))
    }

    /// Whether a square is right. It is `None` if a fault that has cost points may have spoiled it.
    pub fn is_right(&self, grid: Grid<'_>, row: usize, column: usize) -> Option<bool> {
        let shown = grid.shown_at(row, column);
        let square = Square { row, column, right: grid.hints[(row, column)], shown };
        let spoils = |mine| self.spoiled.contains(&step(square, mine));
        match square.right {
            Hint::Mine => (!self.loses_mine).then_some(shown == Shown::Mine),
            _ if self.reaches_far() && grid.field.mines().any(spoils) => None,
            _ if grid.mines_near(row, column).any(spoils) => None,
            _ => Some(self.shows_count(square) || !square.is_wrong()),
        }
    }

    fn shows_count(&self, square: Square) -> bool {
        square
            .right
            .count()
            .is_some_and(|count| square.shows(usize::from(count) + usize::from(self.surplus)))
    }
}

fn step(from: Square, (row, column): (usize, usize)) -> (isize, isize) {
    let along = |from: usize, to: usize| (to as isize - from as isize).clamp(-FAR, FAR);
    (along(from.row, row), along(from.column, column))
}
