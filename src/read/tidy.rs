//! The fast path: checks and copies rows that are already as the statement has them.
//!
//! For each block, one bit a byte says where line ends belong, and the comparisons say what is
//! there. The first bit that disagrees ends the run. This never blames anything itself: the row it
//! stops in goes to the tolerant reader.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch};

use crate::kernel::{BLOCK, Layout, load, store};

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
#[inline]
pub(super) fn copy(level: Level, from: &[u8], len: usize, to: &mut [u8], layout: &Layout) -> usize {
    dispatch!(level, simd => copy_blocks(simd, from, len, to, layout))
}

#[inline(always)]
fn copy_blocks<S: Simd>(simd: S, from: &[u8], len: usize, to: &mut [u8], layout: &Layout) -> usize {
    let comb = COMBS[layout.stride.min(BLOCK)];
    let mut next_end = layout.stride - 1;
    let mut at = 0;
    while at < len {
        let block = load(simd, from, at);
        store(block, to, at);

        let mut inside = (block.simd_eq(layout.mine) | block.simd_eq(layout.safe)).to_bitmask();
        if layout.step == 2 {
            inside = (inside & COMBS[2]) | (block.simd_eq(b' ').to_bitmask() & !COMBS[2]);
        }
        let ends = if next_end < at + BLOCK { comb << (next_end - at) } else { 0 };
        let tidy = (inside & !ends) | (block.simd_eq(b'\n').to_bitmask() & ends);
        if tidy != u64::MAX {
            return len.min(at + tidy.trailing_ones() as usize);
        }
        if let Some(last_end) = ends.checked_ilog2() {
            next_end = at + last_end as usize + layout.stride;
        }
        at += BLOCK;
    }
    len
}
