//! The formats, as a table of data. Everything else asks the table, never which format it has.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::board::Hint;
use crate::board::kernel::Layout;
use crate::error::{Error, ErrorKind, Result};

/// The most columns that a field may have when it is read or generated.
pub(crate) const MAX_COLUMNS: usize = 1 << 24;

/// What stands before and after the number in a field's title.
pub(crate) const TITLE: (&str, &str) = ("Field #", ":");

/// One judge's way of writing fields and their answers.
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
}

/// What stands above a field's rows in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeLine {
    None,
    Side,
    RowsColumns,
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Spec {
    name: &'static str,
    description: &'static str,
    pub size_line: SizeLine,
    pub mine: u8,
    pub safe: u8,
    /// What an answer shows where no mine is near.
    pub zero: u8,
    /// Whether a space stands between cells.
    pub spaced: bool,
    pub many_fields: bool,
    pub titled: bool,
    /// Whether an empty line stands between two answers.
    pub gap: bool,
    pub min_side: usize,
    /// The judge's limit, if it has one.
    pub max_side: Option<usize>,
}

const UVA: Spec = Spec {
    name: "uva",
    description: "fields of 'n m' and n rows of * and . until '0 0'; answers have titles",
    size_line: SizeLine::RowsColumns,
    mine: b'*',
    safe: b'.',
    zero: b'0',
    spaced: false,
    many_fields: true,
    titled: true,
    gap: true,
    min_side: 1,
    max_side: Some(100),
};

const ONE_FIELD: Spec = Spec { many_fields: false, titled: false, gap: false, ..UVA };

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
    ];

    pub(crate) const fn spec(self) -> &'static Spec {
        match self {
            Self::Uva => &UVA,
            Self::Codingame => &Spec {
                name: "codingame",
                description: "one field of 'N' and N rows of b and o with spaces between",
                size_line: SizeLine::Side,
                mine: b'b',
                safe: b'o',
                spaced: true,
                min_side: 2,
                max_side: Some(20),
                ..ONE_FIELD
            },
            Self::Grid => &Spec {
                name: "grid",
                description: "rows of * and . with no size line; an empty line between fields",
                size_line: SizeLine::None,
                titled: false,
                max_side: None,
                ..UVA
            },
            Self::Baekjoon => &Spec {
                name: "baekjoon",
                description: "the input of uva; answers have no titles and no empty lines",
                titled: false,
                gap: false,
                ..UVA
            },
            Self::Atcoder => &Spec {
                name: "atcoder",
                description: "one field of 'n m' and n rows of # and .",
                mine: b'#',
                max_side: Some(50),
                ..ONE_FIELD
            },
            Self::Noip => &Spec {
                name: "noip",
                description: "one field of 'n m' and n rows of * and ?",
                safe: b'?',
                ..ONE_FIELD
            },
            Self::Exercism => &Spec {
                name: "exercism",
                description: "one field of rows of * and spaces; a zero stays a space",
                size_line: SizeLine::None,
                safe: b' ',
                zero: b' ',
                min_side: 0,
                max_side: None,
                ..ONE_FIELD
            },
        }
    }

    /// The name that [`str::parse`] accepts and [`Display`](fmt::Display) prints, such as `uva`.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// One line, for people, on what the format looks like.
    pub fn description(self) -> &'static str {
        self.spec().description
    }

    /// How many rows or columns a field has in the judge's tests, or up to 100 if it sets no limit.
    pub fn sides(self) -> RangeInclusive<usize> {
        self.spec().min_side..=self.spec().max_side.unwrap_or(100)
    }

    /// Whether a field must have as many rows as columns.
    pub fn is_square(self) -> bool {
        self.spec().size_line == SizeLine::Side
    }

    /// Whether one input may hold more than one field.
    pub fn has_many_fields(self) -> bool {
        self.spec().many_fields
    }

    /// Whether an empty line stands between the answers to two fields.
    pub fn has_gaps(self) -> bool {
        self.spec().gap
    }

    /// Whether a space stands between two cells.
    pub fn is_spaced(self) -> bool {
        self.spec().spaced
    }

    /// The line above the answer to field `number`, counted from 1, if the format has one.
    pub fn title(self, number: u64) -> Option<String> {
        let (before, after) = TITLE;
        self.spec().titled.then(|| format!("{before}{number}{after}"))
    }

    /// The character of a safe square in the input.
    pub fn safe_symbol(self) -> char {
        char::from(self.spec().safe)
    }

    /// The character of `hint` in an answer. A count that is no digit becomes `?`.
    pub fn symbol(self, hint: Hint) -> char {
        match hint {
            Hint::Mine => char::from(self.spec().mine),
            Hint::Safe(0) => char::from(self.spec().zero),
            Hint::Safe(count) => char::from_digit(count.into(), 10).unwrap_or('?'),
        }
    }
}

impl Spec {
    /// Whether the size line `0 0` ends the input.
    pub fn is_terminated(&self) -> bool {
        self.many_fields && self.size_line != SizeLine::None
    }

    /// Whether spaces are squares, so that nothing in a line may be passed over.
    pub fn is_verbatim(&self) -> bool {
        self.safe == b' '
    }

    pub fn is_cell(&self, byte: u8) -> bool {
        byte == self.mine || byte == self.safe
    }

    /// How tidy rows of `columns` cells lie in text, line ends included.
    pub fn layout(&self, columns: usize) -> Layout {
        Layout {
            stride: if self.spaced { 2 * columns } else { columns + 1 },
            spaced: self.spaced,
            mine: self.mine,
            safe: self.safe,
            zero: self.zero,
        }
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
