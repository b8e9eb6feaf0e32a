//! The table of built-in formats.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::dialect::{BlankLines, Dialect, Fields, SizeLine, Title, TrailingSpace};
use super::names::Format;
use crate::board::Hint;
use crate::error::{Error, ErrorKind, Result};

impl Format {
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

    /// How many rows or columns a field has in the judge's tests, or up to 100 if it sets no limit.
    pub fn sides(self) -> RangeInclusive<usize> {
        self.dialect().sides()
    }

    /// The character of `hint` in an answer. A count that is no digit becomes `?`.
    pub fn symbol(self, hint: Hint) -> char {
        self.dialect().symbol(hint)
    }
}

impl Dialect {
    #[doc(hidden)]
    pub fn is_built_in(&self) -> bool {
        self.base.dialect() == *self
    }

    /// Whether `fields` differs from that of the base.
    pub(crate) fn has_own_fields(&self) -> bool {
        self.fields != self.base.dialect().fields
    }

    /// What to call the format in a sentence on how many fields it has.
    pub(crate) fn name(&self) -> &'static str {
        if self.has_own_fields() { "this format" } else { self.base.name() }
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
