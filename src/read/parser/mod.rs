//! Turns lines into checked, tidy rows. It does no I/O: when the buffer runs out, it says so.
//!
//! Each step first offers the raw bytes to the fast path. What that leaves goes to the tolerant
//! reading a line at a time, which alone notes departures and gives errors.

mod fast;
mod tolerant;

use fearless_simd::Simd;

use super::departures::Departures;
use super::lines::Lines;
use super::progress::Progress;
use crate::error::Result;
use crate::format::Format;
use crate::read::Text;

/// Why [`Parser::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A field's last row is in.
    FieldEnd,
    /// Every whole line in the buffer is used up.
    Hungry,
    /// There are no more fields.
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    BetweenFields,
    InField,
    Done,
}

#[derive(Debug)]
pub(super) struct Parser {
    pub format: Format,
    state: State,
    /// The field being read, or the last one.
    pub field: Progress,
    pub departures: Departures,
}

impl Parser {
    pub fn new(format: Format) -> Self {
        let field = Progress::new(0, 0, 1, format.spec());
        Self { format, state: State::BetweenFields, field, departures: Departures::default() }
    }

    /// Appends rows of one field to `text`, spelled as the statement has them.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        lines: &mut Lines,
        text: &mut Text,
    ) -> Result<Event> {
        loop {
            if self.state == State::BetweenFields && self.take_small_field(simd, lines, text) {
                return Ok(Event::FieldEnd);
            }
            if self.state == State::InField {
                self.take_tidy_rows(simd, lines, text);
                if self.field.rows_left() > 0 {
                    self.take_surrounded_rows(simd, lines, text);
                }
                if self.field.rows_left() == 0 {
                    self.state = State::BetweenFields;
                    return Ok(Event::FieldEnd);
                }
            }
            if let Some(event) = self.take_line(lines, text)? {
                return Ok(event);
            }
        }
    }
}
