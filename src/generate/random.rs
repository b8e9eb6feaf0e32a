//! Random choices that every platform makes alike.
//!
//! A seed must give the same fields in every release, so only PCG's raw stream comes from a crate.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug)]
pub(super) struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 0))
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        // Both sides are exact in floating point, so every platform agrees.
        f64::from((self.0.next_u64() >> 32) as u32) < probability * 4_294_967_296.0
    }

    /// A number below `bound`, without bias, by Lemire's method.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Takes any one of `items` out.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        if items.is_empty() {
            return None;
        }
        let index = self.below(items.len() as u64);
        Some(items.swap_remove(index as usize))
    }
}
