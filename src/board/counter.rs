//! Hints from the caller's buffer into the caller's buffer.

use fearless_simd::{Level, dispatch};

use super::kernel::Kernel;
use crate::error::{Error, ErrorKind, Result};
use crate::words::counted;

/// The squares counted at a time, so that they stay in the cache between passes.
const BAND: usize = 64 * 1024;

/// Counts hints in flat buffers that you own.
///
/// A counter keeps its scratch space, so after the first board it allocates only for a larger one.
///
/// ```
/// use minehint::Counter;
///
/// let mines = [
///     true, false, false,
///     false, false, false,
/// ];
/// let mut hints = [0; 6];
/// let mut counter = Counter::new();
/// counter.count(&mines, 3, &mut hints)?;
/// assert_eq!(hints, [Counter::MINE, 1, 0, 1, 1, 0]);
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Counter {
    level: Level,
    kernel: Kernel,
}

impl Counter {
    /// What [`count`](Self::count) writes for a mine.
    pub const MINE: u8 = 9;

    /// Makes a counter. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    pub(crate) fn with_level(level: Level) -> Self {
        Self { level, kernel: Kernel::default() }
    }

    /// Writes 0 to 8, or [`MINE`](Self::MINE), into `hints` for each square of `mines`.
    ///
    /// Both hold the board row after row, with `columns` squares to a row.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] if the buffers differ in length or do not hold whole rows.
    #[inline]
    pub fn count(&mut self, mines: &[bool], columns: usize, hints: &mut [u8]) -> Result<()> {
        if mines.len() != hints.len() || !mines.len().is_multiple_of(columns) {
            return Err(mismatch(mines.len(), hints.len(), columns));
        }
        self.count_whole_rows(mines, columns, hints);
        Ok(())
    }

    pub(crate) fn count_whole_rows(&mut self, mines: &[bool], columns: usize, hints: &mut [u8]) {
        // Most boards are one band, and are spared the division.
        let band = if mines.len() <= BAND {
            BAND
        } else {
            (BAND / columns).max(4).saturating_mul(columns)
        };
        let mut start = 0;
        for hints in hints.chunks_mut(band) {
            let above = columns.min(start);
            let board = &mines[start - above..mines.len().min(start + hints.len() + columns)];
            dispatch!(self.level, simd => self.kernel.count_flags(simd, board, columns, above, hints, Self::MINE));
            start += hints.len();
        }
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self::new()
    }
}

#[cold]
fn mismatch(mines: usize, hints: usize, columns: usize) -> Error {
    let squares = counted(mines, "square");
    let message = if mines == hints {
        format!("a board of {squares} has no whole rows of {columns}")
    } else {
        format!("the board has {squares}, but there is room for {}", counted(hints, "hint"))
    };
    Error::new(ErrorKind::InvalidArgument, message)
}
