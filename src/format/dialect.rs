//! Everything about how fields and answers are spelled.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::names::Format;
use crate::board::Hint;
use crate::board::kernel::Layout;

/// A [`Format`], perhaps with a course's own symbols, title or spacing.
///
/// ```
/// use minehint::{BlankLines, Dialect, Format, Reader};
///
/// let course =
///     Dialect::builder(Format::Uva).mine('X').title("Case {}:").blank_lines(BlankLines::After);
/// let mut answer = Vec::new();
/// Reader::with_dialect(&b"1 3\n.X.\n"[..], &course.build()?).annotate(&mut answer)?;
/// assert_eq!(answer, b"Case 1:\n1X1\n\n");
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub(crate) base: Format,
    pub(crate) size_line: SizeLine,
    pub(crate) fields: Fields,
    pub(crate) mine: u8,
    pub(crate) safe: u8,
    /// Whether a space stands between the input's cells.
    pub(crate) spaced: bool,
    pub(crate) answer_mine: u8,
    /// What an answer shows where no mine is near.
    pub(crate) zero: u8,
    pub(crate) answer_spaced: bool,
    pub(crate) title: Option<Title>,
    pub(crate) blank_lines: BlankLines,
    pub(crate) min_side: usize,
    /// The judge's limit, if it has one.
    pub(crate) max_side: Option<usize>,
    pub(crate) trailing_space: TrailingSpace,
    /// Whether the judge says that some of its inputs have CRLF.
    pub(crate) may_have_crlf: bool,
}

/// How many fields an input has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Fields {
    /// As many as its first line says.
    Counted,
    /// Any number, and then the size line `0 0`.
    UntilZeros,
    /// One or more, until it ends.
    UntilEnd,
    /// One.
    One,
}

/// Where an answer has empty lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum BlankLines {
    /// Between two fields.
    Between,
    /// After every field, the last one too.
    After,
    /// Nowhere.
    None,
}

/// What a judge makes of white space at the end of a line, and at the end of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum TrailingSpace {
    /// It has to be as in the right answer.
    Wrong,
    /// It does not matter.
    Ignored,
}

/// What stands above a field's rows in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SizeLine {
    None,
    Side,
    RowsColumns,
    /// Two lines.
    WidthThenHeight,
}

/// The text around a field's number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Title {
    pub before: Cow<'static, str>,
    /// A title with no number is all in `before`.
    pub after: Option<Cow<'static, str>>,
}

impl Dialect {
    /// The line above the answer to field `number`, counted from 1, if there is one.
    pub fn title(&self, number: u64) -> Option<String> {
        self.title.as_ref().map(|Title { before, after }| match after {
            Some(after) => format!("{before}{number}{after}"),
            None => before.to_string(),
        })
    }

    /// The character of `hint` in an answer. A count that is no digit becomes `?`.
    #[inline]
    pub fn symbol(&self, hint: Hint) -> char {
        match hint {
            Hint::Mine => self.answer_mine.into(),
            Hint::Safe(0) => self.zero.into(),
            Hint::Safe(count) => char::from_digit(count.into(), 10).unwrap_or('?'),
        }
    }

    pub(crate) fn sides(&self) -> RangeInclusive<usize> {
        self.min_side..=self.max_side.unwrap_or(100)
    }

    /// A mine and a safe square, as the input has them.
    #[doc(hidden)]
    pub fn input_symbols(&self) -> [char; 2] {
        [self.mine, self.safe].map(char::from)
    }

    #[doc(hidden)]
    pub fn ignores_trailing_space(&self) -> bool {
        self.trailing_space == TrailingSpace::Ignored
    }

    /// Whether `text` has the first word of the title in it.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn has_title_word(&self, text: &[u8]) -> bool {
        let title = self.title(1).unwrap_or_default();
        let word = title.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        word.is_some_and(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
    }

    /// Whether `byte` is a cell of the input, or the answer's mine or zero.
    #[cfg(feature = "judge")]
    pub(crate) fn is_symbol(&self, byte: u8) -> bool {
        [self.mine, self.safe, self.answer_mine, self.zero].contains(&byte)
    }

    pub(crate) fn is_square(&self) -> bool {
        self.size_line == SizeLine::Side
    }

    pub(crate) fn is_sized(&self) -> bool {
        self.size_line != SizeLine::None
    }

    pub(crate) fn has_many_fields(&self) -> bool {
        self.fields != Fields::One
    }

    /// Whether the input starts with the number of its fields.
    pub(crate) fn is_counted(&self) -> bool {
        self.fields == Fields::Counted
    }

    /// Whether the size line `0 0` ends the input.
    pub(crate) fn is_terminated(&self) -> bool {
        self.fields == Fields::UntilZeros
    }

    /// Whether a square looks like a separator, so that nothing in a row may be passed over.
    pub(crate) fn is_verbatim(&self) -> bool {
        [self.mine, self.safe].iter().any(|cell| b" ,;\"".contains(cell))
    }

    /// The cell that `byte` stands for. A letter may be in the other case.
    #[inline]
    pub(crate) fn cell(&self, byte: u8) -> Option<u8> {
        let is_cell = |byte: &u8| *byte == self.mine || *byte == self.safe;
        let other_case = || byte.is_ascii_alphabetic().then_some(byte ^ 0x20).filter(is_cell);
        Some(byte).filter(is_cell).or_else(other_case)
    }

    /// Whether `line` is the title of some answer.
    pub(crate) fn is_title(&self, line: &[u8]) -> bool {
        let Some(Title { before, after }) = &self.title else { return false };
        let Some(rest) = line.strip_prefix(before.as_bytes()) else { return false };
        let Some(after) = after else { return rest.is_empty() };
        let number = rest.strip_suffix(after.as_bytes());
        number.is_some_and(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
    }

    /// How tidy rows of `columns` cells lie in the input, line ends included.
    #[inline]
    pub(crate) fn layout(&self, columns: usize) -> Layout {
        Layout::new(columns, self.spaced, self.mine, self.safe)
    }
}

#[cfg(feature = "judge")]
impl Dialect {
    /// How many lines a field's size takes in the input.
    pub(crate) fn size_lines(&self) -> usize {
        usize::from(self.is_sized()) + usize::from(self.size_line == SizeLine::WidthThenHeight)
    }

    /// How many lines stand above the first row of an input.
    pub(crate) fn opening_lines(&self) -> usize {
        usize::from(self.is_counted()) + self.size_lines()
    }

    /// Whether a space can be a square of the answer.
    pub(crate) fn has_space_squares(&self) -> bool {
        self.zero == b' ' || self.answer_mine == b' '
    }
}
