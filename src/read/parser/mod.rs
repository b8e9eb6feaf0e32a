//! Turns lines into checked, tidy rows. It does no I/O: when the buffer runs out, it says so.
//!
//! Each step first offers the raw bytes to the fast path. What that leaves goes to the tolerant
//! reading a line at a time, which alone notes departures and gives errors.

mod fast;
mod state;
mod tolerant;

use fearless_simd::Simd;

use self::state::Expecting;
pub(crate) use self::state::{Event, Parser};
use super::lines::Lines;
use super::text::Text;
use crate::error::Result;

impl Parser {
    /// Appends rows of one field to `text`, spelled as the statement has them.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        lines: &mut Lines,
        text: &mut Text,
    ) -> Result<Event> {
        loop {
            if self.expecting == Expecting::Field && self.take_small_field(simd, lines, text) {
                return Ok(Event::FieldEnd);
            }
            if self.expecting == Expecting::Row {
                // Finish a split CRLF first, or its LF would be read as an empty row.
                if self.field.indent == 0 && self.field.rows_left() > 0 && lines.finish_line_end() {
                    let start = text.len();
                    self.take_tidy_rows(simd, lines, text);
                    if self.field.rows_left() > 0 {
                        self.take_surrounded_rows(simd, lines, text);
                    }
                    self.blanks.see_rows(&text[start..], &self.dialect);
                }
                if self.field.rows_left() == 0 {
                    self.expecting = Expecting::Field;
                    return Ok(Event::FieldEnd);
                }
            }
            if let Some(event) = self.take_line(lines, text)? {
                return Ok(event);
            }
        }
    }
}
