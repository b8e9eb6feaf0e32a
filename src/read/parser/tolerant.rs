//! Takes one line, however it is spelled, or says what is wrong with it.

use std::ops::Range;

use super::{Event, Parser, State};
use crate::error::Result;
use crate::format::{MAX_COLUMNS, SizeLine};
use crate::read::Text;
use crate::read::departures::Departure;
use crate::read::line::{Ending, Line};
use crate::read::lines::{Lines, Next};
use crate::read::progress::Progress;
use crate::read::{blame, cells, size};

impl Parser {
    #[inline(never)]
    pub(super) fn take_line(
        &mut self,
        lines: &mut Lines,
        text: &mut Text,
    ) -> Result<Option<Event>> {
        if self.state == State::Done {
            return Ok(Some(Event::Done));
        }
        let line = match lines.peek()? {
            Next::Line(line) => line,
            Next::Hungry => return Ok(Some(Event::Hungry)),
            Next::End => return self.finish(&lines.last()).map(Some),
        };
        self.departures.note_ending(&line);
        let spec = self.format.spec();
        let whole = 0..line.bytes.len();
        let content = if spec.is_verbatim() { whole.clone() } else { line.content() };
        if content.is_empty() && (!spec.is_verbatim() || line.ending == Ending::CtrlZ) {
            let event = self.take_blank(&line);
            return lines.pass_over().map(|()| event);
        }
        if content != whole {
            let at = if content.start > 0 { 0 } else { content.end };
            self.departures.note(Departure::Margin, &line, at);
        }
        match (self.state, spec.size_line) {
            (State::InField, _) => self.take_row(&line, content, text)?,
            (_, SizeLine::None) => self.take_first_row(&line, content, text)?,
            _ => self.take_size(&line, content, text)?,
        }
        lines.take();
        Ok(None)
    }

    fn take_blank(&mut self, line: &Line<'_>) -> Option<Event> {
        if self.state != State::InField || self.field.rows != Progress::OPEN_ENDED {
            self.departures.note_blank(line);
            return None;
        }
        if !line.bytes.is_empty() {
            self.departures.note(Departure::Margin, line, 0);
        }
        self.state = State::BetweenFields;
        Some(Event::FieldEnd)
    }

    fn take_size(&mut self, line: &Line<'_>, content: Range<usize>, text: &mut Text) -> Result<()> {
        let first_field = self.field.number == 0;
        let square = self.format.is_square();
        let numbers = size::numbers(line, content.start).filter(|numbers| {
            let fits = if square {
                numbers.second.is_none()
            } else {
                numbers.second.is_some() && numbers.span == content
            };
            fits && (first_field || self.format.spec().many_fields)
        });
        let Some(size::Numbers { first: rows, second, span, tidy }) = numbers else {
            return Err(if first_field {
                blame::size_line(line, self.format)
            } else {
                blame::after_field(line, self.format, &self.field)
            });
        };
        let columns = second.unwrap_or(rows);
        if !tidy {
            self.departures.note(Departure::SizeSpelling, line, span.start);
        }
        if (rows, columns) == (0, 0) && self.format.spec().is_terminated() {
            self.state = State::Done;
            return Ok(());
        }
        if rows == 0 || columns == 0 {
            return Err(blame::zero_size(line, span, self.format.spec()));
        }
        if rows == u64::MAX || columns > MAX_COLUMNS as u64 {
            return Err(blame::too_large(line, span, columns));
        }
        self.departures.note_side(Departure::Rows, rows, self.format, line);
        if !square {
            self.departures.note_side(Departure::Columns, columns, self.format, line);
        }
        self.start_field(rows, columns as usize);
        if span.end < content.end {
            self.departures.note(Departure::OneLine, line, span.end);
            self.take_row(line, line.skip_separators(span.end)..content.end, text)?;
        }
        Ok(())
    }

    /// Starts a field that has no size line, so that this row gives its width.
    fn take_first_row(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        text: &mut Text,
    ) -> Result<()> {
        let count =
            cells::append(line, span.clone(), self.format.spec(), text, &mut self.departures);
        self.start_field(Progress::OPEN_ENDED, count.unwrap_or(0));
        match count {
            Err(_) => return Err(blame::row(line, span, self.format, &self.field)),
            Ok(count) if count > MAX_COLUMNS => {
                return Err(blame::too_large(line, span, count as u64));
            }
            Ok(_) => self.field.read = 1,
        }
        Ok(())
    }

    fn take_row(&mut self, line: &Line<'_>, span: Range<usize>, text: &mut Text) -> Result<()> {
        let Progress { columns, layout, read, .. } = self.field;
        let start = text.len();
        let count =
            cells::append(line, span.clone(), self.format.spec(), text, &mut self.departures).ok();
        let holds_field = self.format.is_square()
            && read == 0
            && count.is_some()
            && count == columns.checked_mul(columns);
        if count == Some(columns) {
            self.field.read += 1;
        } else if holds_field {
            self.departures.note(Departure::OneLine, line, span.start);
            for row in text[start..].chunks_exact_mut(layout.stride) {
                row[layout.stride - 1] = b'\n';
            }
            self.field.read = self.field.rows;
        } else {
            return Err(blame::row(line, span, self.format, &self.field));
        }
        Ok(())
    }

    fn start_field(&mut self, rows: u64, columns: usize) {
        self.field = Progress::new(self.field.number + 1, rows, columns, self.format.spec());
        self.state = State::InField;
    }

    fn finish(&mut self, last: &Line<'_>) -> Result<Event> {
        let in_field = std::mem::replace(&mut self.state, State::Done) == State::InField;
        if in_field && self.field.rows != Progress::OPEN_ENDED {
            return Err(blame::cut_off(last, &self.field));
        }
        if self.field.number == 0 && self.format.spec().min_side == 0 {
            self.field = Progress::new(1, 0, 0, self.format.spec());
            return Ok(Event::FieldEnd);
        }
        if self.format.spec().is_terminated() {
            self.departures.note(Departure::NoTerminator, last, last.bytes.len());
        } else if last.bytes.is_empty() && !self.format.spec().is_verbatim() {
            self.departures.note(Departure::BlankLine, last, 0);
        }
        Ok(if in_field { Event::FieldEnd } else { Event::Done })
    }
}
