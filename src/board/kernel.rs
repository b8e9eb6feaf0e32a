//! The neighbour count. It knows nothing of formats or I/O.
//!
//! Rows of equal length that lie end to end are already a grid: the neighbours of byte `i` are at
//! fixed distances from it. So a field is one flat run of vectors, however narrow it is.
//!
//! ```text
//! text              * . . $ . . * $ . . . $            $ is a line end; the stride is 4
//! mines     0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0    with a row of zeros before and after
//! columns           1 0 1 0 1 0 1 0 0 0 1 0            mines at i - 4, i and i + 4
//! counts            1 2 1 2 1 2 1 1 0 1 1 1            columns at i - 1, i and i + 1
//! result            * 2 1 $ 1 2 * $ 0 1 1 $            line ends stay
//! ```
//!
//! A line end is a column without mines, which keeps the end of one row away from the start of the
//! next. Where rows have no such column, a mask of their seams does that.

use fearless_simd::{Select, Simd, SimdBase, u8x64};

/// The bytes handled in one step: one to four registers, depending on the processor.
pub(crate) const BLOCK: usize = 64;

/// How rows of text lie in memory, and which bytes stand for what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The distance from a square to the one below it.
    pub stride: usize,
    /// Whether every second byte is a space or a line end, and no square.
    pub spaced: bool,
    pub mine: u8,
    pub safe: u8,
}

/// What the squares that show no digit become.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnswerSymbols {
    pub mine: u8,
    pub zero: u8,
}

impl Layout {
    #[inline]
    pub fn new(columns: usize, spaced: bool, mine: u8, safe: u8) -> Self {
        Self { stride: if spaced { 2 * columns } else { columns + 1 }, spaced, mine, safe }
    }

    #[inline]
    pub fn is_mine(&self, rows: &[u8], row: usize, column: usize) -> bool {
        rows[row * self.stride + column * self.step()] == self.mine
    }

    /// The distance from a square to the one on its right.
    pub fn step(&self) -> usize {
        1 + usize::from(self.spaced)
    }
}

/// Rows of text to count, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    /// The row above them that [`Kernel::keep_last_row`] has kept, or 0.
    pub above: usize,
    pub counted: usize,
    /// This is more than `counted` if a row below them is there only for its mines.
    pub len: usize,
}

/// A stretch of the marked mines to count.
#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    blocks: usize,
    stride: usize,
    spaced: bool,
    /// Whether a step to the right from a row's last square lands on the next row's first.
    touching: bool,
}

/// The scratch space of the count, kept so that it is allocated once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kernel {
    /// `lead` zeros that are never overwritten, then 1 for each mine and 0 for all else.
    mines: Vec<u8>,
    lead: usize,
    /// 0 at each multiple of `seam_stride`, all ones elsewhere.
    seams: Vec<u8>,
    seam_stride: usize,
}

impl Kernel {
    /// Replaces each square in a band of rows with its hint.
    ///
    /// `text` must go on to the end of a block. The rest of the last counted block is overwritten.
    #[inline(always)]
    pub fn count_text<S: Simd>(
        &mut self,
        simd: S,
        text: &mut [u8],
        Band { above, counted, len }: Band,
        layout: Layout,
        symbols: AnswerSymbols,
    ) {
        let text = &mut text.as_chunks_mut::<BLOCK>().0[..len.div_ceil(BLOCK)];
        let (zeros, ones) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        let mines = &mut self.mines(layout.stride, above + len)[above..];
        for (squares, mines) in text.iter().zip(mines.as_chunks_mut().0) {
            let is_mine = u8x64::load_array_ref(simd, squares).simd_eq(layout.mine);
            is_mine.select(ones, zeros).store_array(mines);
        }
        clear(simd, &mut mines[len..], layout.stride);

        let rows = Stretch {
            start: above,
            blocks: counted.div_ceil(BLOCK),
            stride: layout.stride,
            spaced: layout.spaced,
            touching: layout.spaced,
        };
        self.sum(
            simd,
            rows,
            #[inline(always)]
            |block, counts, _| {
                let hints =
                    counts.simd_eq(0).select(u8x64::splat(simd, symbols.zero), counts + b'0');
                let squares = u8x64::load_array_ref(simd, &text[block]);
                let others =
                    squares.simd_eq(layout.mine).select(u8x64::splat(simd, symbols.mine), squares);
                squares.simd_eq(layout.safe).select(hints, others).store_array(&mut text[block]);
            },
        );
    }

    /// Keeps the mines of the last counted row of `band`, for the band below it.
    pub fn keep_last_row(&mut self, band: Band, stride: usize) {
        let end = self.lead + band.above + band.counted;
        self.mines.copy_within(end - stride..end, self.lead);
    }

    /// Fills `hints` with the counts of the rows from `board[skipped]` on, and `mine` for a mine.
    #[inline(always)]
    pub fn count_flags<S: Simd>(
        &mut self,
        simd: S,
        board: &[bool],
        columns: usize,
        skipped: usize,
        hints: &mut [u8],
        mine: u8,
    ) {
        let mines = self.mines(columns, board.len());
        mines.iter_mut().zip(board).for_each(|(byte, &is_mine)| *byte = is_mine.into());
        clear(simd, &mut mines[board.len()..], columns);

        let blocks = hints.len().div_ceil(BLOCK);
        let rows =
            Stretch { start: skipped, blocks, stride: columns, spaced: false, touching: true };
        let (whole, rest) = hints.as_chunks_mut::<BLOCK>();
        self.sum(
            simd,
            rows,
            #[inline(always)]
            |block, counts, own| {
                let hints = own.simd_eq(0).select(counts, u8x64::splat(simd, mine));
                match whole.get_mut(block) {
                    Some(block) => hints.store_array(block),
                    None => rest.copy_from_slice(&hints.to_array()[..rest.len()]),
                }
            },
        );
    }

    /// Room to mark `len` bytes of rows, and for the zeros after them.
    #[inline(always)]
    fn mines(&mut self, stride: usize, len: usize) -> &mut [u8] {
        if self.lead < stride || self.mines.len() < self.lead + len + stride + BLOCK {
            self.grow(stride, len);
        }
        &mut self.mines[self.lead..]
    }

    #[cold]
    fn grow(&mut self, stride: usize, len: usize) {
        if self.lead < stride {
            self.lead = stride.next_power_of_two();
            self.mines.clear();
        }
        self.mines.resize(self.lead + len + stride + BLOCK, 0);
    }

    /// Calls `finish` with the index, the counts and the own mines of each block of `rows`.
    #[inline(always)]
    fn sum<S: Simd>(
        &mut self,
        simd: S,
        rows: Stretch,
        mut finish: impl FnMut(usize, u8x64<S>, u8x64<S>),
    ) {
        let Stretch { blocks, stride, .. } = rows;
        if rows.touching && (self.seam_stride != stride || self.seams.len() <= (blocks + 1) * BLOCK)
        {
            self.mark_seams(stride, (blocks + 2) * BLOCK);
        }
        let start = self.lead + rows.start;
        let stack = [
            run(&self.mines, start - stride, blocks),
            run(&self.mines, start, blocks),
            run(&self.mines, start + stride, blocks),
        ];
        let step = 1 + usize::from(rows.spaced);
        let seams =
            rows.touching.then(|| (run(&self.seams, 0, blocks), run(&self.seams, step, blocks)));

        let (mut before, mut here) = (u8x64::splat(simd, 0), columns(simd, stack, 0));
        for block in 0..blocks {
            let after = columns(simd, stack, block + 1);
            let (mut left, mut right) = if rows.spaced {
                (before.slide::<{ BLOCK - 2 }>(here), here.slide::<2>(after))
            } else {
                (before.slide::<{ BLOCK - 1 }>(here), here.slide::<1>(after))
            };
            if let Some((starts, ends)) = seams {
                left &= u8x64::load_array_ref(simd, &starts[block]);
                right &= u8x64::load_array_ref(simd, &ends[block]);
            }
            finish(block, left + here + right, u8x64::load_array_ref(simd, &stack[1][block]));
            (before, here) = (here, after);
        }
    }

    #[cold]
    fn mark_seams(&mut self, stride: usize, len: usize) {
        self.seams.clear();
        self.seams.resize(len, u8::MAX);
        self.seams.iter_mut().step_by(stride).for_each(|seam| *seam = 0);
        self.seam_stride = stride;
    }
}

#[inline(always)]
fn run(bytes: &[u8], start: usize, blocks: usize) -> &[[u8; BLOCK]] {
    &bytes[start..].as_chunks().0[..blocks]
}

/// The mines above, in and below each square of a block. There are none past the last block.
#[inline(always)]
fn columns<S: Simd>(simd: S, [above, level, below]: [&[[u8; BLOCK]]; 3], block: usize) -> u8x64<S> {
    if block >= level.len() {
        return u8x64::splat(simd, 0);
    }
    u8x64::load_array_ref(simd, &above[block])
        + u8x64::load_array_ref(simd, &level[block])
        + u8x64::load_array_ref(simd, &below[block])
}

/// Zeroes at least `len` bytes.
#[inline(always)]
fn clear<S: Simd>(simd: S, bytes: &mut [u8], len: usize) {
    let blocks = bytes.as_chunks_mut().0;
    u8x64::splat(simd, 0).store_array(&mut blocks[0]);
    if len > BLOCK {
        bytes[..len].fill(0);
    }
}
