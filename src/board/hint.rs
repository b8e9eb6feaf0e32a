//! What one square shows.

use std::fmt;

/// What one square of an answer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    /// The square holds a mine.
    Mine,
    /// The square is safe, and this many of its neighbours, 0 to 8, hold a mine.
    Safe(u8),
}

impl Hint {
    /// Whether the square holds a mine.
    pub fn is_mine(self) -> bool {
        self == Self::Mine
    }

    /// The number of mines around a safe square, or `None` for a mine.
    pub fn count(self) -> Option<u8> {
        match self {
            Self::Mine => None,
            Self::Safe(count) => Some(count),
        }
    }
}

/// `*`, or the count.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mine => f.pad("*"),
            Self::Safe(count) => count.fmt(f),
        }
    }
}
