//! The fast path: checks and copies rows that are already as the statement has them.
//!
//! For each block, one bit a byte says where line ends belong, and the comparisons say what is
//! there. The first bit that disagrees ends the run. This never blames anything itself: the row it
//! stops in goes to the tolerant reader.

use fearless_simd::{Simd, SimdBase, SimdMask, u8x64};

use crate::kernel::{BLOCK, Layout};

/// `COMBS[n]` has every nth bit set, from bit 0 on.
const COMBS: [u64; BLOCK + 1] = {
    let mut combs = [0; BLOCK + 1];
    let mut period = 1;
    while period <= BLOCK {
        let mut bit = 0;
        while bit < BLOCK {
            combs[period] |= 1 << bit;
            bit += period;
        }
        period += 1;
    }
    combs
};

/// Copies `from[..len]` to `to` as far as it is tidy rows, and returns how many bytes that is.
///
/// Both slices must reach a block beyond `len`.
#[inline(always)]
pub(super) fn copy<S: Simd>(
    simd: S,
    from: &[u8],
    len: usize,
    to: &mut [u8],
    layout: Layout,
) -> usize {
    let comb = COMBS[layout.stride.min(BLOCK)];
    let (mut at, mut next_end) = (0, layout.stride - 1);
    for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        let block = u8x64::load_array_ref(simd, from);
        block.store_array(to);

        let mut inside = (block.simd_eq(layout.mine) | block.simd_eq(layout.safe)).to_bitmask();
        if layout.spaced {
            inside = (inside & COMBS[2]) | (block.simd_eq(b' ').to_bitmask() & !COMBS[2]);
        }
        let ends = if next_end < at + BLOCK { comb << (next_end - at) } else { 0 };
        let tidy = (inside & !ends) | (block.simd_eq(b'\n').to_bitmask() & ends);
        if at + BLOCK >= len || tidy != u64::MAX {
            return len.min(at + tidy.trailing_ones() as usize);
        }
        if let Some(last_end) = ends.checked_ilog2() {
            next_end = at + last_end as usize + layout.stride;
        }
        at += BLOCK;
    }
    0
}

/// Copies one row and ends it with LF, whatever follows it in `from`. Returns whether it is tidy.
#[inline(always)]
pub(super) fn copy_row<S: Simd>(simd: S, from: &[u8], to: &mut [u8], layout: Layout) -> bool {
    let len = layout.stride - 1;
    let is_tidy = copy(simd, from, len, to, layout) == len;
    to[len] = b'\n';
    is_tidy
}

/// Copies as many tidy rows with CRLF after them as `from` starts with and `to` has room
/// for, and returns how many that is. Both slices end in a block to spare.
#[inline(always)]
pub(super) fn copy_crlf<S: Simd>(
    simd: S,
    mut from: &[u8],
    mut to: &mut [u8],
    layout: Layout,
) -> usize {
    let mut rows = 0;
    while from.len() > layout.stride + BLOCK
        && to.len() >= layout.stride + BLOCK
        && from[layout.stride - 1..][..2] == *b"\r\n"
        && copy_row(simd, from, to, layout)
    {
        (from, to) = (&from[layout.stride + 1..], &mut to[layout.stride..]);
        rows += 1;
    }
    rows
}
