//! The built-in formats by name. What each one means is in `builtin`.

use std::fmt;

/// One judge's way of writing fields and their answers. For a variant of one, see [`Dialect`].
///
/// ```
/// use minehint::{Format, Hint};
///
/// let format: Format = "atcoder".parse()?;
/// assert_eq!(format.symbol(Hint::Mine), '#');
/// assert_eq!(format.sides(), 1..=50);
/// # Ok::<(), minehint::Error>(())
/// ```
///
/// [`Dialect`]: crate::Dialect
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Format {
    /// UVa 10189, Programming Challenges 110102 and the Minesweeper kata.
    Uva,
    /// The Minesweeper clash at CodinGame.
    Codingame,
    /// Bare rows of `*` and `.`, with an empty line between fields.
    Grid,
    /// Baekjoon 4108.
    Baekjoon,
    /// AtCoder ABC075 B.
    Atcoder,
    /// NOIP 2015 and Luogu P2670.
    Noip,
    /// Exercism's Flower Field.
    Exercism,
    /// The puzzle Reverse Minesweeper at CodinGame.
    CodingameReverse,
}

impl Format {
    /// Every format. Later releases may add more.
    pub const ALL: &'static [Self] = &[
        Self::Uva,
        Self::Codingame,
        Self::Grid,
        Self::Baekjoon,
        Self::Atcoder,
        Self::Noip,
        Self::Exercism,
        Self::CodingameReverse,
    ];

    /// The name that [`str::parse`] accepts and [`Display`](fmt::Display) prints, such as `uva`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// One line, for people, on what the format looks like.
    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Uva => {
                ("uva", "fields of 'n m' and n rows of * and . until '0 0'; answers have titles")
            }
            Self::Codingame => {
                ("codingame", "one field of 'N' and N rows of b and o with spaces between")
            }
            Self::Grid => {
                ("grid", "rows of * and . with no size line; an empty line between fields")
            }
            Self::Baekjoon => {
                ("baekjoon", "the input of uva; answers have no titles and no empty lines")
            }
            Self::Atcoder => ("atcoder", "one field of 'n m' and n rows of # and ."),
            Self::Noip => ("noip", "one field of 'n m' and n rows of * and ?"),
            Self::Exercism => {
                ("exercism", "one field of rows of * and spaces; a zero stays a space")
            }
            Self::CodingameReverse => (
                "codingame-reverse",
                "one field of width, height and rows of x and .; mines and zeros become .",
            ),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
