//! A count of layouts, which may be far beyond the range of an `f64`.

use std::ops::{AddAssign, Mul};

/// One step of the exponent. Two mantissas can be multiplied without leaving an `f64`'s range.
const SCALE: f64 = (1_u128 << 127) as f64 * (1_u128 << 127) as f64;

/// `mantissa * SCALE.powi(exponent)`. It is zero only if the true count is, so certainty is exact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    mantissa: f64,
    exponent: i32,
}

impl Tally {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: 0 };
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// This as a part of itself and `rest`.
    pub fn share(self, rest: Self) -> f64 {
        let mut all = rest;
        all += self;
        if self.is_zero() {
            0.0
        } else {
            self.mantissa / all.mantissa * SCALE.powi(self.exponent - all.exponent)
        }
    }

    #[inline]
    fn new(mantissa: f64, exponent: i32) -> Self {
        if mantissa > SCALE {
            Self { mantissa: mantissa / SCALE, exponent: exponent + 1 }
        } else if mantissa < 1.0 / SCALE && mantissa > 0.0 {
            Self { mantissa: mantissa * SCALE, exponent: exponent - 1 }
        } else {
            Self { mantissa, exponent }
        }
    }
}

impl Mul for Tally {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mul<f64> for Tally {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        if self.exponent == other.exponent {
            self.mantissa += other.mantissa;
        } else if self.is_zero() {
            *self = other;
        } else if !other.is_zero() {
            let (high, low) =
                if self.exponent > other.exponent { (*self, other) } else { (other, *self) };
            *self = Self::new(
                high.mantissa + low.mantissa * SCALE.powi(low.exponent - high.exponent),
                high.exponent,
            );
        }
    }
}
