//! Where the parser stands between two lines.

use std::ops::Range;

use crate::format::{Dialect, SizeLine};
use crate::read::blanks::Blanks;
use crate::read::departures::Departures;
use crate::read::open_field::OpenField;

/// Why [`Parser::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A field's last row is in.
    FieldEnd,
    /// Every whole line in the buffer is used up.
    NeedsInput,
    /// There are no more fields.
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expecting {
    Count,
    Field,
    Height { width: u64 },
    Row,
    Nothing,
}

#[derive(Debug)]
pub(crate) struct Parser {
    pub dialect: Dialect,
    pub(super) expecting: Expecting,
    /// The field being read, or the last one.
    pub field: OpenField,
    /// The number of the last field that the input may have. A count sets it.
    pub(super) last_field: u64,
    /// What is left of a line that holds several fields.
    pub(super) rest_of_line: Option<Range<usize>>,
    /// The largest side for the fast path, which notes no departures. With 0 it takes no size.
    pub(super) fast_side: usize,
    pub(in crate::read) blanks: Blanks,
    pub(in crate::read) departures: Departures,
}

impl Parser {
    pub fn new(dialect: Dialect) -> Self {
        let (blanks, departures) = Default::default();
        let field = OpenField::new(0, 0, 1, &dialect);
        let (expecting, last_field) = (Expecting::Field, u64::MAX);
        Self {
            dialect,
            expecting,
            field,
            last_field,
            rest_of_line: None,
            fast_side: 0,
            blanks,
            departures,
        }
    }

    /// Settles the format, before the first field.
    pub fn start(&mut self, dialect: Dialect) {
        self.expecting = if dialect.is_counted() { Expecting::Count } else { Expecting::Field };
        self.last_field = if dialect.has_many_fields() { u64::MAX } else { 1 };
        let has_tidy_sizes = dialect.size_line == SizeLine::RowsColumns;
        self.fast_side = if has_tidy_sizes { *dialect.sides().end() } else { 0 };
        self.blanks.harmless = dialect.is_sized() || dialect.is_verbatim();
        self.dialect = dialect;
    }

    pub fn is_done(&self) -> bool {
        self.expecting == Expecting::Nothing
    }
}
