//! A request that is known to be possible, and the drawing of its fields.
//!
//! A seed must give the same fields in every release. So the order in which numbers are drawn is
//! fixed: rows, columns, then each square.

use super::mover::Mover;
use super::random::Random;
use crate::board::Field;
use crate::error::{Error, ErrorKind, Result};
use crate::solve::Player;
use crate::words::counted;

/// The most squares and edges that the search for one board that needs no guess goes through.
const NO_GUESS_EFFORT: u64 = 100_000_000;

/// The most squares of such a board.
const NO_GUESS_SQUARES: u64 = 1_000_000;

/// The most games that are played for one board whose mines move, and the most squares in them all.
const MOVING_GAMES: usize = 10_000;
const MOVING_EFFORT: usize = 50_000_000;

/// How a board that needs no guess is found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Search {
    DrawAgain,
    MoveMines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MineRule {
    Exactly(u64),
    Density(f64),
}

#[derive(Clone, Debug)]
pub(super) struct Draw {
    random: Random,
    square: bool,
    rows: (u64, u64),
    columns: (u64, u64),
    mines: MineRule,
    /// The square that is kept free of mines, with its neighbours.
    start: Option<(usize, usize)>,
    squares_left: u64,
    mines_left: u64,
}

pub(super) fn impossible<T>(message: String) -> Result<T> {
    Err(Error::new(ErrorKind::InvalidArgument, message))
}

impl Draw {
    pub fn new(
        seed: u64,
        square: bool,
        rows: (u64, u64),
        columns: (u64, u64),
        mines: MineRule,
    ) -> Result<Self> {
        let random = Random::new(seed);
        Self { random, square, rows, columns, mines, start: None, squares_left: 0, mines_left: 0 }
            .checked()
    }

    /// Draws only sizes that have the square `(row, column)`, and keeps it an opening.
    pub fn start(mut self, row: usize, column: usize) -> Result<Self> {
        let (last_row, last_column) =
            if self.square { (row.max(column), row.max(column)) } else { (row, column) };
        if last_row as u64 >= self.rows.1 || last_column as u64 >= self.columns.1 {
            return impossible(format!(
                "the start lies outside a field of {} by {}",
                self.rows.1, self.columns.1
            ));
        }
        self.rows.0 = self.rows.0.max(last_row as u64 + 1);
        self.columns.0 = self.columns.0.max(last_column as u64 + 1);
        Self { start: Some((row, column)), ..self }.checked()
    }

    fn checked(self) -> Result<Self> {
        let (rows, columns) = (self.rows.1, self.columns.1);
        let largest = format!("{rows} by {columns}");
        match (self.mines, rows.checked_mul(columns).filter(|_| rows < u64::MAX)) {
            (_, None) => impossible(format!("a field of {largest} has too many squares")),
            (MineRule::Exactly(mines), Some(squares))
                if mines > squares - self.kept_free(rows, columns) =>
            {
                let beside =
                    if self.start.is_some() { " beside the start and its neighbours" } else { "" };
                let verb = if mines == 1 { "does" } else { "do" };
                let mines = counted(mines, "mine");
                impossible(format!("{mines} {verb} not fit in a field of {largest}{beside}"))
            }
            (MineRule::Density(density), _) if !(0.0..=1.0).contains(&density) => {
                impossible(format!("a density lies between 0 and 1, and {density} does not"))
            }
            _ => Ok(self),
        }
    }

    pub fn next_field(&mut self) -> Field {
        let (rows, columns) = self.next_size();
        self.next_layout(rows, columns)
    }

    fn next_layout(&mut self, rows: usize, columns: usize) -> Field {
        self.start_field(rows, columns);
        Field::from_fn(rows, columns, |row, column| self.is_mine(row, column))
    }

    pub fn next_without_guess(&mut self, search: Search) -> Result<Field> {
        let Some(start) = self.start else {
            return impossible("a board that needs no guess needs a start".into());
        };
        if self.rows.1 * self.columns.1 > NO_GUESS_SQUARES {
            return impossible("a board that needs no guess has at most 1,000,000 squares".into());
        }
        let (rows, columns) = self.next_size();
        let found = match search {
            Search::DrawAgain => self.draw_again(rows, columns, start),
            Search::MoveMines => self.move_mines(rows, columns, start),
        };
        found.ok_or_else(|| {
            let message = format!(
                "found no board of {rows} by {columns} that needs no guess, within the limit on \
                 effort, and there may be none; try another start or fewer mines"
            );
            let error = Error::new(ErrorKind::GaveUp, message);
            match search {
                Search::DrawAgain => error.with_help("`move_mines` reaches denser boards"),
                Search::MoveMines => error,
            }
        })
    }

    /// Rejection sampling: draws until logic opens a layout, so all such layouts are equally likely.
    fn draw_again(&mut self, rows: usize, columns: usize, start: (usize, usize)) -> Option<Field> {
        let mut player = Player::new(rows, columns);
        while player.effort < NO_GUESS_EFFORT {
            let field = self.next_layout(rows, columns);
            if player.wins(&field, start) {
                return Some(field);
            }
        }
        None
    }

    /// Draws a layout and moves its mines. It draws another only if that leads nowhere.
    fn move_mines(&mut self, rows: usize, columns: usize, start: (usize, usize)) -> Option<Field> {
        let player = &mut Player::new(rows, columns);
        let mut games_left = MOVING_GAMES.min(MOVING_EFFORT / (rows * columns));
        while games_left > 0 {
            let mut field = self.next_layout(rows, columns);
            let mut mover = Mover { field: &mut field, start, player, random: &mut self.random };
            if mover.run(&mut games_left) {
                return Some(field);
            }
        }
        None
    }

    pub fn next_size(&mut self) -> (usize, usize) {
        let needed = match self.mines {
            MineRule::Exactly(mines) => mines + self.kept_free(self.rows.1, self.columns.1),
            MineRule::Density(_) => 0,
        };
        if self.square {
            let side =
                self.side(self.rows, needed.checked_sub(1).map_or(0, |less| less.isqrt() + 1));
            return (side as usize, side as usize);
        }
        let rows = self.side(self.rows, needed.div_ceil(self.columns.1.max(1)));
        (rows as usize, self.side(self.columns, needed.div_ceil(rows.max(1))) as usize)
    }

    pub fn start_field(&mut self, rows: usize, columns: usize) {
        let (rows, columns) = (rows as u64, columns as u64);
        self.squares_left = rows * columns - self.kept_free(rows, columns);
        self.mines_left = if let MineRule::Exactly(mines) = self.mines { mines } else { 0 };
    }

    /// How many squares the start and its neighbours are.
    fn kept_free(&self, rows: u64, columns: u64) -> u64 {
        let lines = |at: usize, len: u64| len.min(at as u64 + 2) - at.saturating_sub(1) as u64;
        self.start.map_or(0, |(row, column)| lines(row, rows) * lines(column, columns))
    }

    fn side(&mut self, (min, max): (u64, u64), at_least: u64) -> u64 {
        let min = min.max(at_least);
        min + self.random.below(max - min + 1)
    }

    /// Draws the next square of the field.
    #[inline]
    pub fn is_mine(&mut self, row: usize, column: usize) -> bool {
        if self.start.is_some_and(|start| start.0.abs_diff(row) < 2 && start.1.abs_diff(column) < 2)
        {
            return false;
        }
        match self.mines {
            MineRule::Density(density) => self.random.chance(density),
            // Selection sampling: each square takes its fair share of the mines that are left.
            MineRule::Exactly(_) => {
                let is_mine = self.random.below(self.squares_left) < self.mines_left;
                self.squares_left -= 1;
                self.mines_left -= u64::from(is_mine);
                is_mine
            }
        }
    }
}
