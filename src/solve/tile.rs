//! One square of a partly open board.

/// What is known of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// It is open, and this many of its neighbours hold a mine.
    Open(u8),
    /// Nothing is known.
    Hidden,
    /// It is known to hold a mine.
    Mine,
    /// It is known to be safe, but its hint is not shown.
    Safe,
}

impl Tile {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Open(count) => (b'0' + count.min(9)).into(),
            Self::Hidden => '?',
            Self::Mine => '*',
            Self::Safe => '-',
        }
    }

    #[inline]
    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '0'..='8' => Some(Self::Open(symbol as u8 - b'0')),
            '?' => Some(Self::Hidden),
            '*' => Some(Self::Mine),
            '-' => Some(Self::Safe),
            _ => None,
        }
    }
}
