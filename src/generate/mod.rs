//! Seeded fields.
//!
//! What a seed gives is promised for good. So the only borrowed part is PCG's raw stream, and the
//! order in which numbers are drawn from it must never change: rows, columns, then each square.

use std::io::Write;
use std::ops::RangeInclusive;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::board::Field;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Dialect, Format};
use crate::write::{Writer, check_shape};

/// Makes random fields. A seed gives the same ones on every platform and in every release.
///
/// By default it makes one field of a size that the format's judge allows, with a mine on one
/// square in five.
///
/// ```
/// use minehint::{Format, Generator};
///
/// let expert = Generator::new(Format::Uva, 7).rows(16..=16).columns(30..=30).mines(99).count(3);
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
    mines: Mines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mines {
    Exactly(u64),
    Density(f64),
}

impl Generator {
    /// Starts with the defaults for `format`.
    pub fn new(format: Format, seed: u64) -> Self {
        Self::with_dialect(&format.dialect(), seed)
    }

    /// Starts with the defaults for a course's own format.
    pub fn with_dialect(dialect: &Dialect, seed: u64) -> Self {
        let dialect = dialect.clone();
        Self { dialect, seed, count: 1, rows: None, columns: None, mines: Mines::Density(0.2) }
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
        Self { mines: Mines::Exactly(mines), ..self }
    }

    /// Makes each square a mine with this probability. This replaces [`mines`](Self::mines).
    pub fn density(self, density: f64) -> Self {
        Self { mines: Mines::Density(density), ..self }
    }

    /// The fields, each made in memory as [`Field::from_fn`] does.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] if no such fields exist in the format.
    pub fn fields(&self) -> Result<impl Iterator<Item = Field> + use<>> {
        let mut draw = self.plan()?;
        Ok((0..self.count).map(move |_| {
            let (rows, columns) = draw.start_field();
            Field::from_fn(rows, columns, |_, _| draw.is_mine())
        }))
    }

    /// Writes the same fields as a judge's input, holding no more than a row in memory.
    ///
    /// # Errors
    ///
    /// As [`fields`](Self::fields), before anything is written, and [`ErrorKind::Write`] if
    /// writing fails.
    pub fn write(&self, output: impl Write) -> Result<()> {
        let mut draw = self.plan()?;
        let mut writer = Writer::fields_in(std::io::BufWriter::new(output), &self.dialect);
        for _ in 0..self.count {
            let (rows, columns) = draw.start_field();
            writer.write_input(rows, columns, |_, _| draw.is_mine())?;
        }
        writer.finish().map(drop)
    }

    fn plan(&self) -> Result<Draw> {
        let impossible = |message: String| Err(Error::new(ErrorKind::InvalidArgument, message));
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
        if self.count == 0 && !dialect.is_terminated() {
            return impossible(format!("a {} input holds at least one field", dialect.base));
        }

        let widen = |(min, max): (usize, usize)| (min as u64, max as u64);
        let (rows, columns) = (widen(rows), widen(columns));
        let largest = format!("{} by {}", rows.1, columns.1);
        match (self.mines, rows.1.checked_mul(columns.1).filter(|_| rows.1 < u64::MAX)) {
            (_, None) => impossible(format!("a field of {largest} has too many squares")),
            (Mines::Exactly(mines), Some(squares)) if mines > squares => {
                impossible(format!("{mines} mines do not fit in a field of {largest}"))
            }
            (Mines::Density(density), _) if !(0.0..=1.0).contains(&density) => {
                impossible(format!("a density lies between 0 and 1, and {density} does not"))
            }
            (mines, _) => Ok(Draw {
                random: Pcg64::new(self.seed.into(), 0),
                square: dialect.is_square(),
                rows,
                columns,
                mines,
                squares_left: 0,
                mines_left: 0,
            }),
        }
    }
}

/// A request that is known to be possible, and how far it has got.
struct Draw {
    random: Pcg64,
    square: bool,
    rows: (u64, u64),
    columns: (u64, u64),
    mines: Mines,
    squares_left: u64,
    mines_left: u64,
}

impl Draw {
    fn start_field(&mut self) -> (usize, usize) {
        let mines = if let Mines::Exactly(mines) = self.mines { mines } else { 0 };
        let (rows, columns) = if self.square {
            let side =
                self.side(self.rows, mines.checked_sub(1).map_or(0, |less| less.isqrt() + 1));
            (side, side)
        } else {
            let rows = self.side(self.rows, mines.div_ceil(self.columns.1.max(1)));
            (rows, self.side(self.columns, mines.div_ceil(rows.max(1))))
        };
        (self.squares_left, self.mines_left) = (rows * columns, mines);
        (rows as usize, columns as usize)
    }

    fn side(&mut self, (min, max): (u64, u64), at_least: u64) -> u64 {
        let min = min.max(at_least);
        min + self.below(max - min + 1)
    }

    #[inline]
    fn is_mine(&mut self) -> bool {
        match self.mines {
            // Both sides are exact in floating point, so every platform agrees.
            Mines::Density(density) => {
                f64::from((self.random.next_u64() >> 32) as u32) < density * 4_294_967_296.0
            }
            // Selection sampling: each square takes its fair share of the mines that are left.
            Mines::Exactly(_) => {
                let is_mine = self.below(self.squares_left) < self.mines_left;
                self.squares_left -= 1;
                self.mines_left -= u64::from(is_mine);
                is_mine
            }
        }
    }

    /// A number below `bound`, without bias, by Lemire's method.
    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.random.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}
