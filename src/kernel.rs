//! The neighbour count. It knows nothing of formats or I/O.
//!
//! Rows of equal length that lie end to end are already a grid: the neighbours of byte `i` are at
//! fixed distances from it. So a field is one flat run of vectors, however narrow it is.
//!
//! ```text
//! text          * . . $ . . * $ . . . $            $ is a line end; the stride is 4
//! mines   0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 0 0      with zeros before and after
//!               ^ ^ ^   ^ i ^   ^ ^ ^              add these eight for byte i
//! result        * 2 1 $ 1 2 * $ 0 1 1 $            only safe squares change
//! ```
//!
//! A line end is a column without mines, which keeps the end of one row away from the start of the
//! next. Where rows have no such column, a mask of their seams does that.

use fearless_simd::{Level, Select, Simd, SimdBase, dispatch, u8x64};

/// The bytes handled in one step: one to four registers, depending on the processor.
pub(crate) const BLOCK: usize = 64;

/// How squares lie in a run of bytes, and which bytes stand for what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The distance from a square to the one below it.
    pub stride: usize,
    /// The distance from a square to the one on its right.
    pub step: usize,
    /// Whether a step to the right from a row's last square lands on the next row's first.
    pub rows_touch: bool,
    pub mine: u8,
    pub safe: u8,
    /// What a safe square becomes when no mine is near.
    pub zero: u8,
    /// Any other safe square becomes this plus its count.
    pub base: u8,
}

/// The scratch space of the count, kept so that it is allocated once.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    level: Level,
    mines: Vec<u8>,
    /// 0 at each multiple of `seam_stride`, all ones elsewhere.
    seams: Vec<u8>,
    seam_stride: usize,
}

impl Kernel {
    pub fn new(level: Level) -> Self {
        Self { level, mines: Vec::new(), seams: Vec::new(), seam_stride: 0 }
    }

    /// Replaces each safe square in the rows `bytes[..len]` with its hint.
    ///
    /// `bytes` must hold at least a block. Whatever follows the rows in it may be overwritten.
    #[inline]
    pub fn count(&mut self, bytes: &mut [u8], len: usize, layout: &Layout) {
        let reach = layout.stride + layout.step;
        let room = len + 2 * (reach + BLOCK);
        if self.mines.len() < room {
            self.mines.resize(room, 0);
        }
        if layout.rows_touch {
            self.mark_seams(layout.stride, len + 2 * BLOCK);
        }
        let (mines, seams) = (&mut self.mines[..room], &self.seams[..]);
        dispatch!(self.level, simd => {
            mark_mines(simd, bytes, len, layout, mines);
            add_neighbours(simd, bytes, len, layout, mines, seams);
        });
    }

    fn mark_seams(&mut self, stride: usize, len: usize) {
        if self.seam_stride != stride || self.seams.len() < len {
            self.seams.clear();
            self.seams.resize(len, u8::MAX);
            self.seams.iter_mut().step_by(stride).for_each(|s| *s = 0);
            self.seam_stride = stride;
        }
    }
}

/// Fills `mines` with 1 for each mine, between margins of zeros that every neighbour falls within.
#[inline(always)]
fn mark_mines<S: Simd>(simd: S, bytes: &[u8], len: usize, layout: &Layout, mines: &mut [u8]) {
    let (zeros, ones) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    let reach = layout.stride + layout.step;
    for at in blocks(reach, usize::MAX) {
        store(zeros, mines, at);
    }
    for at in blocks(len, bytes.len()) {
        let is_mine = load(simd, bytes, at).simd_eq(layout.mine);
        store(is_mine.select(ones, zeros), mines, reach + at);
    }
    for at in blocks(reach, usize::MAX) {
        store(zeros, mines, reach + len + at);
    }
}

#[inline(always)]
fn add_neighbours<S: Simd>(
    simd: S,
    bytes: &mut [u8],
    len: usize,
    layout: &Layout,
    mines: &[u8],
    seams: &[u8],
) {
    let &Layout { stride, step, .. } = layout;
    let zero = u8x64::splat(simd, layout.zero);
    for at in blocks(len, bytes.len()) {
        // The margin before the first row shifts `mines`, so `at` is the neighbour up and left.
        let [up, level, down] = [at, at + stride, at + 2 * stride];
        let mut left = load(simd, mines, up) + load(simd, mines, level) + load(simd, mines, down);
        let middle = load(simd, mines, up + step) + load(simd, mines, down + step);
        let mut right = load(simd, mines, up + 2 * step)
            + load(simd, mines, level + 2 * step)
            + load(simd, mines, down + 2 * step);
        if layout.rows_touch {
            left &= load(simd, seams, at);
            right &= load(simd, seams, at + step);
        }
        let count = left + middle + right;
        let hints = count.simd_eq(0).select(zero, count + layout.base);
        let squares = load(simd, bytes, at);
        store(squares.simd_eq(layout.safe).select(hints, squares), bytes, at);
    }
}

/// The starts of the blocks that cover `len` bytes. The last one moves back to end within `room`,
/// which is harmless because counting a square twice changes nothing.
#[inline(always)]
fn blocks(len: usize, room: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(BLOCK)).map(move |block| (block * BLOCK).min(room - BLOCK))
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[at..at + BLOCK])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(block: u8x64<S>, bytes: &mut [u8], at: usize) {
    block.store_slice(&mut bytes[at..at + BLOCK]);
}
