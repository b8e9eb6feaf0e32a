//! The public ways to read: field by field, part by part, or strictly.

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::line::Line;
use super::open_field::OpenField;
use super::parser::Event;
use super::rows::Rows;
use super::tape::Tape;
use super::text::Text;
use super::{size, suggest};
use crate::board::Field;
use crate::encoding::{Decoded, decode};
use crate::error::{Error, ErrorKind, Position, Result};
use crate::format::{Dialect, Format};

/// Reads fields from any [`Read`], however untidily they were saved. It does its own buffering.
///
/// As an iterator it gives one field at a time, and nothing after an error.
///
/// ```
/// use minehint::{Format, Reader};
///
/// let mut reader = Reader::new(&b"1 2\r\n*.\r\n\r\n2x1\r\n.\r\n."[..]);
/// assert_eq!(reader.format()?, Format::Uva);
/// let fields = reader.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(fields[0].hints().to_string(), "*1\n");
/// assert_eq!(fields[1].rows(), 2);
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    rows: Rows<Decoded<Tape<R>>>,
    tape: Tape<R>,
    /// Rows that are read and not yet handed out.
    pending: Text,
    /// Whether the field's last row is among them.
    field_ended: bool,
    failed: bool,
}

/// Some whole rows of a field, from [`Reader::parts`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    rows: Field,
    ends_field: bool,
}

impl Part {
    /// Whether the field's last row is in this part.
    pub fn ends_field(&self) -> bool {
        self.ends_field
    }

    /// The rows, as a field of their own.
    pub fn into_field(self) -> Field {
        self.rows
    }
}

impl<R: Read> Reader<R> {
    /// Makes a reader that tells `uva`, `codingame` and `grid` apart by their first line.
    pub fn new(input: R) -> Self {
        Self::wanting(input, None)
    }

    /// Makes a reader of one format: a [built-in one](Format::dialect), or a course's own.
    pub fn with_dialect(input: R, dialect: &Dialect) -> Self {
        Self::wanting(input, Some(dialect.clone()))
    }

    pub(crate) fn wanting(input: R, dialect: Option<Dialect>) -> Self {
        let (tape, text) = Tape::new(input);
        let rows = Rows::new(text, dialect);
        Self { rows, tape, pending: Text::default(), field_ended: false, failed: false }
    }

    #[cfg(test)]
    pub(crate) fn tuned(self, level: fearless_simd::Level, largest_read: usize) -> Self {
        Self { rows: self.rows.tuned(level, largest_read), ..self }
    }

    /// The input's format, or the base of its [`Dialect`]. The first call reads as far as the first
    /// field.
    ///
    /// # Errors
    ///
    /// If the input does not start with a field, if reading fails, or after an earlier error.
    pub fn format(&mut self) -> Result<Format> {
        self.guarded(|rows| Ok(rows.open()?.base))
    }

    /// Takes a step, unless an earlier one has failed.
    pub(crate) fn guarded<T>(
        &mut self,
        step: impl FnOnce(&mut Rows<dyn Read + '_>) -> Result<T>,
    ) -> Result<T> {
        if self.failed {
            return Err(Error::new(ErrorKind::InvalidArgument, "the reader has already failed"));
        }
        step(&mut self.rows).map_err(|error| self.fail(error))
    }

    fn fail(&mut self, error: Error) -> Error {
        self.failed = true;
        // Without a place, the fault is not in how the input is spelled.
        match error.position().and_then(|_| self.tape.whole_text()) {
            Some(text) => suggest::explain(error, self.rows.dialect(), &text),
            None => error,
        }
    }

    /// Where another field starts after the `0 0` that ended the input, as in two joined files.
    ///
    /// Unless `may_wait` is true, this looks only at what has already been read.
    pub fn ignored_field(&mut self, may_wait: bool) -> Option<Position> {
        self.rows.as_dyn().find_after_end(may_wait, |line| {
            // The second file may have a byte-order mark of its own.
            let line = Line { bytes: &decode(line.bytes), ..*line };
            let numbers = size::numbers(&line, line.skip_separators(0));
            numbers.is_some_and(|size| size.first > 0 && size.second > Some(0))
        })
    }

    /// Where any text starts after a `0 0` that no field came before.
    #[doc(hidden)]
    pub fn text_without_field(&mut self, may_wait: bool) -> Option<Position> {
        let rows = Some(self.rows.as_dyn()).filter(|rows| rows.field().number == 0)?;
        rows.find_after_end(may_wait, |line| !line.content().is_empty())
    }

    /// How many title lines, such as `Sample Input`, have been skipped above the first field.
    pub fn skipped_titles(&self) -> usize {
        self.rows.titles()
    }

    /// Gives the fields in parts of at most `max_squares` squares, but never less than a row.
    ///
    /// This bounds memory where a field may be too tall to hold.
    ///
    /// ```
    /// let reader = minehint::Reader::new(&b"3 2\n*.\n..\n.*\n"[..]);
    /// let parts = reader.parts(4).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(parts.iter().map(|part| part.ends_field()).collect::<Vec<_>>(), [false, true]);
    /// # Ok::<(), minehint::Error>(())
    /// ```
    pub fn parts(mut self, max_squares: usize) -> impl Iterator<Item = Result<Part>> {
        std::iter::from_fn(move || self.next_part(max_squares))
    }

    /// Reads strictly, and lists each way in which the input breaks the judge's statement.
    ///
    /// Each kind of [departure](ErrorKind::Departure) appears once, at its first place. If an error
    /// stopped the reading, it comes last. An empty list means that the input is valid.
    ///
    /// ```
    /// let faults = minehint::Reader::new(&b"1 1\r\n*\r\n"[..]).validate();
    /// assert_eq!(faults[0].message(), "the line ends in CRLF or CR, not LF");
    /// assert_eq!(faults[1].message(), "the input ends without the line '0 0'");
    /// ```
    #[must_use]
    pub fn validate(mut self) -> Vec<Error> {
        if let Err(error) = self.format() {
            return vec![error];
        }
        let stop = self.guarded(|rows| rows.read_everything()).err();
        self.rows.into_departures(self.tape.mark()).into_iter().chain(stop).collect()
    }

    /// One step of [`parts`](Self::parts), which leaves the reader to the caller.
    pub fn next_part(&mut self, max_squares: usize) -> Option<Result<Part>> {
        if self.failed {
            return None;
        }
        self.read_part(max_squares).map_err(|error| self.fail(error)).transpose()
    }

    fn read_part(&mut self, max_squares: usize) -> Result<Option<Part>> {
        self.rows.as_dyn().open()?;
        loop {
            let OpenField { columns, layout, .. } = *self.rows.as_dyn().field();
            let max_rows = (max_squares / columns.max(1)).max(1);
            let pending_rows = self.pending.len() / layout.stride;
            if self.field_ended || pending_rows > max_rows {
                let count = pending_rows.min(max_rows);
                let rows = Field::from_fn(count, columns, |row, column| {
                    layout.is_mine(&self.pending, row, column)
                });
                self.pending.discard(count * layout.stride);
                let ends_field = count == pending_rows;
                self.field_ended &= !ends_field;
                return Ok(Some(Part { rows, ends_field }));
            }
            match self.rows.as_dyn().advance(&mut self.pending)? {
                Event::FieldEnd => self.field_ended = true,
                Event::NeedsInput => self.rows.as_dyn().fill()?,
                Event::Done => return Ok(None),
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Field>;

    fn next(&mut self) -> Option<Result<Field>> {
        Some(self.next_part(usize::MAX)?.map(Part::into_field))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// Reads text that holds exactly one field, in a format that [`Reader::new`] detects.
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader::new(text.as_bytes());
        match (reader.next().transpose()?, reader.next().transpose()?) {
            (Some(field), None) => Ok(field),
            (None, _) => Err(Error::new(ErrorKind::Empty, "the text holds no field")),
            (Some(_), Some(_)) => {
                Err(Error::new(ErrorKind::ExtraRow, "the text holds more than one field"))
            }
        }
    }
}
