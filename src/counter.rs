//! Hints from the caller's buffer into the caller's buffer.

use fearless_simd::Level;

use crate::error::{Error, ErrorKind, Result};
use crate::kernel::{BLOCK, Kernel, Layout};

/// The squares counted at a time, so that they stay in the cache between passes.
const BAND: usize = 32 * 1024;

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
        Self { kernel: Kernel::new(level) }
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
        let len = mines.len();
        if len == 0 {
            return;
        }
        let layout = Layout {
            stride: columns,
            step: 1,
            rows_touch: true,
            mine: Self::MINE,
            safe: 0,
            zero: 0,
            base: 0,
        };
        if len < BLOCK {
            let mut block = [0; BLOCK];
            lay_mines(mines, &mut block);
            self.kernel.count(&mut block, len, &layout);
            return hints.copy_from_slice(&block[..len]);
        }
        let band = (BAND / columns).max(8).saturating_mul(columns);
        let mut start = 0;
        loop {
            // The last band takes the remainder too, so that none is shorter than a block.
            let end = if (len - start) / 2 < band { len } else { start + band };
            lay_mines(&mines[start..end], &mut hints[start..end]);
            let above = start.saturating_sub(columns);
            self.kernel.count(&mut hints[above..end], end - above, &layout);
            if end == len {
                return;
            }
            // The band's last row lacked the one below it, so the next band does it again.
            start = end - columns;
        }
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self::new()
    }
}

fn lay_mines(mines: &[bool], squares: &mut [u8]) {
    for (square, &mine) in squares.iter_mut().zip(mines) {
        *square = u8::from(mine) * Counter::MINE;
    }
}

#[cold]
fn mismatch(mines: usize, hints: usize, columns: usize) -> Error {
    let message = if mines == hints {
        format!("{mines} squares do not make whole rows of {columns}")
    } else {
        format!("the board has {mines} squares, but there is room for {hints} hints")
    };
    Error::new(ErrorKind::InvalidArgument, message)
}
