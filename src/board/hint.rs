//! What one square shows.

/// What one square of an answer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    /// The square holds a mine.
    Mine,
    /// The square is safe, and this many of its neighbours, 0 to 8, hold a mine.
    Safe(u8),
}
