//! Seeded fields.

mod boards;
mod draw;
mod mover;
mod random;

use std::io::Write;
use std::ops::RangeInclusive;

pub use self::boards::Boards;
use self::draw::{Draw, MineRule, Search, impossible};
use crate::board::Field;
use crate::error::Result;
use crate::format::Dialect;
use crate::write::{Writer, check_shape};

/// Makes random fields. A seed gives the same ones on every platform and in every release.
///
/// By default it makes one field of a size that the format's judge allows, with a mine on one
/// square in five.
///
/// ```
/// use minehint::{Format, Generator};
///
/// let expert = Generator::with_dialect(&Format::Uva.dialect(), 7);
/// let expert = expert.rows(16..=16).columns(30..=30).mines(99).count(3);
/// for field in expert.fields()? {
///     assert_eq!(field.to_string().matches('*').count(), 99);
/// }
///
/// let mut input = Vec::new();
/// expert.write(&mut input)?;
/// assert!(input.starts_with(b"16 30\n"));
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Generator {
    dialect: Dialect,
    seed: u64,
    count: u64,
    rows: Option<RangeInclusive<usize>>,
    columns: Option<RangeInclusive<usize>>,
    mines: MineRule,
    start: Option<(usize, usize)>,
    no_guess: Option<Search>,
}

impl Generator {
    /// Starts with the defaults for a format: a [built-in one](crate::Format::dialect), or a course's own.
    pub fn with_dialect(dialect: &Dialect, seed: u64) -> Self {
        let dialect = dialect.clone();
        Self {
            dialect,
            seed,
            count: 1,
            rows: None,
            columns: None,
            mines: MineRule::Density(0.2),
            start: None,
            no_guess: None,
        }
    }

    /// Sets the number of fields.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Sets the range that each field's number of rows is drawn from.
    pub fn rows(self, rows: RangeInclusive<usize>) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// Sets the range that each field's number of columns is drawn from.
    pub fn columns(self, columns: RangeInclusive<usize>) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Gives each field exactly this many mines, with every layout equally likely.
    ///
    /// Only sizes that can hold them are drawn. This replaces [`density`](Self::density).
    pub fn mines(self, mines: u64) -> Self {
        Self { mines: MineRule::Exactly(mines), ..self }
    }

    /// Makes each square a mine with this probability. This replaces [`mines`](Self::mines).
    pub fn density(self, density: f64) -> Self {
        Self { mines: MineRule::Density(density), ..self }
    }

    /// Keeps the square `(row, column)`, counted from 0, and its neighbours free of mines.
    ///
    /// Only sizes that have this square are drawn.
    pub fn start(self, row: usize, column: usize) -> Self {
        Self { start: Some((row, column)), ..self }
    }

    /// Makes only fields that logic opens whole from the [`start`](Self::start), as
    /// [`Boards::no_guess`] does.
    pub fn no_guess(self) -> Self {
        Self { no_guess: self.no_guess.or(Some(Search::DrawAgain)), ..self }
    }

    /// Makes such fields by moving mines, as [`Boards::move_mines`] does. This implies
    /// [`no_guess`](Self::no_guess).
    pub fn move_mines(self) -> Self {
        Self { no_guess: Some(Search::MoveMines), ..self }
    }

    /// The fields, each made in memory as [`Field::from_fn`] does.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`](crate::ErrorKind::InvalidArgument) if no such fields exist in
    /// the format. Fields that need no guess are all made by this call, which may
    /// [give up](crate::ErrorKind::GaveUp).
    pub fn fields(&self) -> Result<impl Iterator<Item = Field> + use<>> {
        let mut draw = self.plan()?;
        let found = match self.no_guess {
            Some(search) => {
                (0..self.count).map(|_| draw.next_without_guess(search)).collect::<Result<_>>()?
            }
            None => Vec::new(),
        };
        let searched = found.len() as u64;
        Ok(found.into_iter().chain((searched..self.count).map(move |_| draw.next_field())))
    }

    /// Writes the same fields as a judge's input, holding no more than a row in memory.
    ///
    /// # Errors
    ///
    /// As [`fields`](Self::fields), before the field in question is written, and
    /// [`Write`](crate::ErrorKind::Write) if writing fails.
    pub fn write(&self, output: impl Write) -> Result<()> {
        let mut draw = self.plan()?;
        let mut writer =
            Writer::exactly(std::io::BufWriter::new(output), &self.dialect, self.count);
        for _ in 0..self.count {
            if let Some(search) = self.no_guess {
                writer.write(&draw.next_without_guess(search)?)?;
                continue;
            }
            let (rows, columns) = draw.next_size();
            draw.start_field(rows, columns);
            writer.write_input(rows, columns, |row, column| draw.is_mine(row, column))?;
        }
        writer.finish().map(drop)
    }

    fn plan(&self) -> Result<Draw> {
        let dialect = &self.dialect;
        let usual = (*dialect.sides().start()).max(1)..=*dialect.sides().end();
        let side = |own: &Option<RangeInclusive<usize>>, other: &Option<_>| {
            let other = other.clone().filter(|_| dialect.is_square());
            own.clone().or(other).unwrap_or(usual.clone()).into_inner()
        };
        let (mut rows, mut columns) =
            (side(&self.rows, &self.columns), side(&self.columns, &self.rows));
        if let Some((min, max)) = [rows, columns].into_iter().find(|(min, max)| min > max) {
            return impossible(format!("no size lies between {min} and {max}"));
        }
        let shared = (rows.0.max(columns.0), rows.1.min(columns.1));
        if dialect.is_square() && shared.0 <= shared.1 {
            (rows, columns) = (shared, shared);
        }
        check_shape(dialect, self.count, rows.0, columns.0)?;
        check_shape(dialect, self.count, rows.1, columns.1)?;
        if self.count == 0 && !dialect.is_terminated() && !dialect.is_counted() {
            return impossible(format!("in {}, an input holds at least one field", dialect.name()));
        }

        let widen = |(min, max): (usize, usize)| (min as u64, max as u64);
        let draw =
            Draw::new(self.seed, dialect.is_square(), widen(rows), widen(columns), self.mines)?;
        match self.start {
            Some((row, column)) => draw.start(row, column),
            None => Ok(draw),
        }
    }
}
