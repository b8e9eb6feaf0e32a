//! The table of built-in formats.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::dialect::{BlankLines, Dialect, Fields, SizeLine, Title, TrailingSpace};
use crate::board::Hint;
use crate::error::{Error, ErrorKind, Result};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The format as a value that can be changed.
    pub fn dialect(self) -> Dialect {
        let uva = Dialect {
            base: self,
            size_line: SizeLine::RowsColumns,
            fields: Fields::UntilZeros,
            mine: b'*',
            safe: b'.',
            spaced: false,
            answer_mine: b'*',
            zero: b'0',
            answer_spaced: false,
            title: Some(Title { before: "Field #".into(), after: Some(":".into()) }),
            blank_lines: BlankLines::Between,
            min_side: 1,
            max_side: Some(100),
            trailing_space: TrailingSpace::Wrong,
            may_have_crlf: false,
        };
        let bare = Dialect { title: None, blank_lines: BlankLines::None, ..uva };
        let single = Dialect { fields: Fields::One, title: None, ..bare };
        let trailing_space = TrailingSpace::Ignored;
        match self {
            Self::Uva => uva,
            Self::Codingame => Dialect {
                size_line: SizeLine::Side,
                mine: b'b',
                safe: b'o',
                spaced: true,
                answer_mine: b'b',
                answer_spaced: true,
                min_side: 2,
                max_side: Some(20),
                ..single
            },
            Self::Grid => Dialect {
                size_line: SizeLine::None,
                fields: Fields::UntilEnd,
                title: None,
                max_side: None,
                ..uva
            },
            Self::Baekjoon => Dialect { trailing_space, ..bare },
            Self::Atcoder => Dialect {
                mine: b'#',
                answer_mine: b'#',
                max_side: Some(50),
                trailing_space,
                ..single
            },
            Self::Noip => Dialect { safe: b'?', trailing_space, may_have_crlf: true, ..single },
            Self::Exercism => Dialect {
                size_line: SizeLine::None,
                safe: b' ',
                zero: b' ',
                min_side: 0,
                max_side: None,
                ..single
            },
            Self::CodingameReverse => Dialect {
                size_line: SizeLine::WidthThenHeight,
                mine: b'x',
                answer_mine: b'.',
                zero: b'.',
                max_side: Some(30),
                ..single
            },
        }
    }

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

    /// How many rows or columns a field has in the judge's tests, or up to 100 if it sets no limit.
    pub fn sides(self) -> RangeInclusive<usize> {
        self.dialect().sides()
    }

    /// The character of `hint` in an answer. A count that is no digit becomes `?`.
    pub fn symbol(self, hint: Hint) -> char {
        self.dialect().symbol(hint)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a format's [name](Format::name).
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut formats = Self::ALL.iter().copied();
        formats.find(|format| format.name() == name).ok_or_else(|| {
            Error::new(ErrorKind::InvalidArgument, format!("no format is called {name:?}"))
        })
    }
}
