//! A field and its hints in memory.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

use super::counter::Counter;
use super::hint::Hint;
use crate::error::{Error, ErrorKind, Result};

/// A rectangle of mines and safe squares. Rows and columns are counted from 0.
///
/// ```
/// use minehint::Field;
///
/// let parsed: Field = "*..\n..*".parse()?;
/// let placed = Field::from_mines(2, 3, [(0, 0), (1, 2)])?;
/// let computed = Field::from_fn(2, 3, |row, column| column == 2 * row);
/// assert_eq!(parsed, placed);
/// assert_eq!(parsed, computed);
/// assert_eq!(parsed.hints().to_string(), "*21\n12*\n");
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field(Squares<bool>);

/// The answer to a [`Field`]: a [`Hint`] for each square.
///
/// ```
/// use minehint::{Field, Hint};
///
/// let hints = "*..\n..*".parse::<Field>()?.hints();
/// assert_eq!(hints.get(0, 1), Some(Hint::Safe(2)));
/// assert_eq!(hints.get(2, 0), None);
/// assert_eq!(hints.iter().filter(|&hint| hint == Hint::Mine).count(), 2);
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hints(Squares<u8>);

/// `rows * columns` values, row after row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Squares<T> {
    rows: usize,
    columns: usize,
    values: Vec<T>,
}

impl Field {
    /// Makes a field by asking `is_mine(row, column)` about each square, row after row.
    ///
    /// # Panics
    ///
    /// As a `Vec` does, if the field cannot fit in memory.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_mine: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut values = Vec::with_capacity(rows.saturating_mul(columns));
        for row in (0..rows).take_while(|_| columns > 0) {
            values.extend((0..columns).map(|column| is_mine(row, column)));
        }
        Self(Squares { rows, columns, values })
    }

    /// Makes a field from its rows, in which `true` is a mine.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::RowLength`] if the rows differ in length.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[bool]>>) -> Result<Self> {
        let mut squares = Squares { rows: 0, columns: 0, values: Vec::new() };
        for row in rows {
            let (row, first) = (row.as_ref(), squares.columns);
            if squares.rows > 0 && row.len() != first {
                let message =
                    format!("row {} is {} long, and the first {first}", squares.rows, row.len());
                return Err(Error::new(ErrorKind::RowLength, message));
            }
            (squares.rows, squares.columns) = (squares.rows + 1, row.len());
            squares.values.extend_from_slice(row);
        }
        Ok(Self(squares))
    }

    /// Makes a field with a mine at each `(row, column)`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] if a mine lies outside the field, and
    /// [`ErrorKind::TooLarge`] if the field cannot fit in memory.
    pub fn from_mines(
        rows: usize,
        columns: usize,
        mines: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        let len = rows.saturating_mul(columns);
        let mut values = Vec::new();
        values.try_reserve_exact(len).map_err(|_| {
            let message = format!("a field of {rows} by {columns} does not fit in memory");
            Error::new(ErrorKind::TooLarge, message)
        })?;
        values.resize(len, false);
        let mut squares = Squares { rows, columns, values };
        for (row, column) in mines {
            let index = squares.index_of(row, column).ok_or_else(|| {
                let message =
                    format!("({row}, {column}) lies outside a field of {rows} by {columns}");
                Error::new(ErrorKind::InvalidArgument, message)
            })?;
            squares.values[index] = true;
        }
        Ok(Self(squares))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.0.columns
    }

    /// Whether the square holds a mine. There are none outside the field.
    pub fn is_mine(&self, row: usize, column: usize) -> bool {
        self.0.get(row, column) == Some(true)
    }

    /// Lays a mine on a square, or takes it away.
    ///
    /// # Panics
    ///
    /// If the square lies outside the field, as indexing does.
    pub fn set(&mut self, row: usize, column: usize, is_mine: bool) {
        self[(row, column)] = is_mine;
    }

    /// The `(row, column)` of each mine, row after row.
    pub fn mines(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let mines = self.0.values.iter().enumerate().filter(|(_, is_mine)| **is_mine);
        mines.map(|(index, _)| (index / self.0.columns, index % self.0.columns))
    }

    /// The `(row, column)` of each square of the field that touches this one.
    pub fn neighbours(
        &self,
        row: usize,
        column: usize,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let Squares { rows, columns, .. } = self.0;
        let around = |at: usize, len: usize| at.saturating_sub(1)..len.min(at.saturating_add(2));
        let block = around(row, rows)
            .flat_map(move |row| around(column, columns).map(move |column| (row, column)));
        block.filter(move |&square| square != (row, column))
    }

    /// Whether each square holds a mine, row after row, as [`Counter::count`] takes it.
    pub fn as_slice(&self) -> &[bool] {
        &self.0.values
    }

    /// Counts the mines around each square.
    pub fn hints(&self) -> Hints {
        let Squares { rows, columns, .. } = self.0;
        let mut values = vec![0; self.0.values.len()];
        Counter::new().count_whole_rows(&self.0.values, columns, &mut values);
        Hints(Squares { rows, columns, values })
    }
}

impl Hints {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.0.columns
    }

    /// The hint of a square, or `None` outside the field.
    pub fn get(&self, row: usize, column: usize) -> Option<Hint> {
        self.0.get(row, column).map(hint_of)
    }

    /// Each square's count, or [`Counter::MINE`], row after row.
    pub fn as_slice(&self) -> &[u8] {
        &self.0.values
    }

    /// Every hint, row after row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Hint> + DoubleEndedIterator + Clone {
        self.0.values.iter().map(|&value| hint_of(value))
    }

    /// The rows from the top, each giving its hints from the left.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Hint>> {
        let rows = self.0.iter_rows();
        rows.map(|row| row.iter().map(|&value| hint_of(value)))
    }
}

/// Each value of [`Hints`] as a hint.
static HINTS: [Hint; 10] = {
    use Hint::{Mine, Safe};
    [Safe(0), Safe(1), Safe(2), Safe(3), Safe(4), Safe(5), Safe(6), Safe(7), Safe(8), Mine]
};

fn hint_of(value: u8) -> Hint {
    HINTS[usize::from(value)]
}

/// Whether `(row, column)` holds a mine. It panics outside the field.
impl Index<(usize, usize)> for Field {
    type Output = bool;

    fn index(&self, square: (usize, usize)) -> &bool {
        &self.0.values[self.0.index(square)]
    }
}

impl IndexMut<(usize, usize)> for Field {
    fn index_mut(&mut self, square: (usize, usize)) -> &mut bool {
        let index = self.0.index(square);
        &mut self.0.values[index]
    }
}

/// The hint of `(row, column)`. It panics outside the field.
impl Index<(usize, usize)> for Hints {
    type Output = Hint;

    fn index(&self, square: (usize, usize)) -> &Hint {
        &HINTS[usize::from(self.0.values[self.0.index(square)])]
    }
}

/// Rows of `*` and `.`, each ending in a line feed.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.show(f, |mine| if mine { '*' } else { '.' })
    }
}

/// Rows of `*` and digits, each ending in a line feed.
impl fmt::Display for Hints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.show(f, hint_of)
    }
}

impl<T: Copy> Squares<T> {
    fn index_of(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    #[track_caller]
    fn index(&self, (row, column): (usize, usize)) -> usize {
        let Some(index) = self.index_of(row, column) else {
            panic!("({row}, {column}) lies outside a field of {} by {}", self.rows, self.columns)
        };
        index
    }

    fn get(&self, row: usize, column: usize) -> Option<T> {
        Some(self.values[self.index_of(row, column)?])
    }

    fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.rows).map(|row| &self.values[row * self.columns..][..self.columns])
    }

    fn show<S: fmt::Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        symbol: impl Fn(T) -> S,
    ) -> fmt::Result {
        self.iter_rows().try_for_each(|row| {
            row.iter().try_for_each(|&value| write!(f, "{}", symbol(value)))?;
            f.write_char('\n')
        })
    }
}
