//! What went wrong, and where.

use std::ops::Range;
use std::{fmt, io};

use crate::format::Format;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where.
///
/// Every text in it is safe to print: control characters from the input are escaped. The kind and
/// the position are stable; the wording is not.
///
/// ```
/// use minehint::ErrorKind;
///
/// let error = minehint::annotate(&b"2 3\n*..\n.x.\n"[..], Vec::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::ForeignCharacter);
/// assert_eq!(error.position().map(|at| (at.line(), at.column())), Some((3, 2)));
/// assert_eq!(error.to_string(), "line 3, column 2: found 'x' in column 2; a cell is '*' or '.'");
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    likely_format: Option<Format>,
    place: Option<Snippet>,
    source: Option<io::Error>,
}

/// A position with the text around it.
#[derive(Debug)]
pub(crate) struct Snippet {
    pub position: Position,
    pub excerpt: String,
    pub mark: Range<usize>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input, or an output that is to be checked, could not be read.
    Read,
    /// The output could not be written.
    Write,
    /// The arguments of a call ask for something impossible.
    InvalidArgument,
    /// The input holds nothing but white space.
    Empty,
    /// The input is not text.
    Binary,
    /// A size line is missing or malformed.
    BadSize,
    /// A size or a line is beyond a limit.
    TooLarge,
    /// A row holds something that is not a cell.
    ForeignCharacter,
    /// A row is too short or too long.
    RowLength,
    /// A field ends before its last row.
    MissingRow,
    /// There is more after a field's last row.
    ExtraRow,
    /// The input can be read, but is not as the judge's statement promises. Only
    /// [`Reader::validate`](crate::Reader::validate) reports this.
    Departure,
    /// A square is left blank, or may be.
    EmptyCell,
    /// No layout of mines fits a puzzle.
    Contradiction,
    /// No board that needs no guess was found within the limit on effort.
    GaveUp,
    /// The count of fields is missing or malformed, or the input has more or fewer than it says.
    FieldCount,
}

/// A place in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Position {
    /// The line, counted from 1.
    pub fn line(self) -> u64 {
        self.line
    }

    /// The character within the line, counted from 1.
    pub fn column(self) -> u64 {
        self.column
    }
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where in the input it went wrong, if the fault has a place.
    pub fn position(&self) -> Option<Position> {
        self.0.place.as_ref().map(|place| place.position)
    }

    /// What was expected and what was found, without the position.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely cause or fix, where there is one.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Another format in which the input can be read.
    ///
    /// To find out, the reader goes on after the fault while its reads come back full. So a slow
    /// source is judged by what has arrived. An input of more than about 4 MiB gets no suggestion.
    pub fn likely_format(&self) -> Option<Format> {
        self.0.likely_format
    }

    /// The offending line, cut to a screen's width, and the range of its bytes to mark.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        let place = self.0.place.as_ref()?;
        Some((&place.excerpt, place.mark.clone()))
    }

    /// The cause of an [`ErrorKind::Read`] or [`ErrorKind::Write`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.source.as_ref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            help: None,
            likely_format: None,
            place: None,
            source: None,
        }))
    }

    pub(crate) fn reading(source: io::Error) -> Self {
        Self::new(ErrorKind::Read, "cannot read the input").caused_by(source)
    }

    pub(crate) fn writing(source: io::Error) -> Self {
        Self::new(ErrorKind::Write, "cannot write the output").caused_by(source)
    }

    /// Turns a failure on the side of the answer into one to read that answer.
    #[cfg(feature = "judge")]
    pub(crate) fn of_answer_read(mut self) -> Self {
        if self.0.kind == ErrorKind::Write {
            self.0.kind = ErrorKind::Read;
            self.0.message = "cannot read the output".into();
        }
        self
    }

    fn caused_by(mut self, source: io::Error) -> Self {
        self.0.source = Some(source);
        self
    }

    pub(crate) fn at(mut self, place: Snippet) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn with_message(mut self, message: &str) -> Self {
        self.0.message = message.into();
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds `help`, unless there is some already.
    pub(crate) fn or_help(self, help: &str) -> Self {
        if self.help().is_some() { self } else { self.with_help(help) }
    }

    pub(crate) fn looks_like(mut self, format: Format) -> Self {
        self.0.likely_format = Some(format);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}
