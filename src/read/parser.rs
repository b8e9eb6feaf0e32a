//! Turns lines into checked, tidy rows. It does no I/O: when the buffer runs out, it says so.
//!
//! Each step first offers the raw bytes to the fast path. What that leaves goes to the tolerant
//! reading a line at a time, which alone notes departures and gives errors.

use std::ops::Range;

use fearless_simd::Simd;

use super::departures::{Departure, Departures};
use super::line::{Ending, Line};
use super::lines::{Lines, Next};
use super::progress::Progress;
use super::{blame, cells, size, tidy};
use crate::error::Result;
use crate::format::{Format, MAX_COLUMNS, SizeLine};

use crate::text::Text;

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

    /// Takes a tidy field with its size line in one step, or else takes nothing.
    #[inline(always)]
    fn take_small_field<S: Simd>(&mut self, simd: S, lines: &mut Lines, text: &mut Text) -> bool {
        let spec = self.format.spec();
        let (bytes, available) = lines.unread(0);
        let Some((rows, columns, start)) = tidy::size_line(bytes) else { return false };
        let layout = spec.layout(columns);
        let len = rows * layout.stride;
        let is_tidy = spec.is_terminated()
            && start + len <= available
            && tidy::copy(simd, &bytes[start..], len, text.spare(len), layout) == len;
        if is_tidy {
            text.accept(len);
            lines.skip(start + len, 1 + rows);
            let (number, rows) = (self.field.number + 1, rows as u64);
            self.field = Progress { number, rows, columns, read: rows, layout };
        }
        is_tidy
    }

    #[inline(always)]
    fn take_tidy_rows<S: Simd>(&mut self, simd: S, lines: &mut Lines, text: &mut Text) {
        let (layout, rows_left) = (self.field.layout, self.field.rows_left());
        let (bytes, available) = lines.unread(layout.stride);
        if available < layout.stride {
            return;
        }
        let wanted = rows_left.saturating_mul(layout.stride as u64);
        let len = wanted.min(available as u64) as usize;
        let tidy = tidy::copy(simd, bytes, len, text.spare(len), layout);
        let rows = if tidy as u64 == wanted { rows_left as usize } else { tidy / layout.stride };
        text.accept(rows * layout.stride);
        lines.skip(rows * layout.stride, rows);
        self.field.read += rows as u64;
    }

    /// Most untidy rows are tidy ones with CRLF or white space around them.
    #[inline(always)]
    fn take_surrounded_rows<S: Simd>(&mut self, simd: S, lines: &mut Lines, text: &mut Text) {
        let (layout, rows_left) = (self.field.layout, self.field.rows_left());
        let margins = self.departures.has(Departure::Margin);
        let allowed = tidy::Allowed { margins, cr: self.departures.has(Departure::CarriageReturn) };
        let (bytes, available) = lines.unread(layout.stride);
        if available < layout.stride || !(allowed.margins || allowed.cr) {
            return;
        }
        let (mut taken, mut rows) = (0, 0);
        while (rows as u64) < rows_left
            && let Some(len) = tidy::copy_row(
                simd,
                &bytes[taken..],
                available - taken,
                text.spare(layout.stride),
                layout,
                allowed,
            )
        {
            text.accept(layout.stride);
            (taken, rows) = (taken + len, rows + 1);
        }
        lines.skip(taken, rows);
        self.field.read += rows as u64;
    }

    #[inline(never)]
    fn take_line(&mut self, lines: &mut Lines, text: &mut Text) -> Result<Option<Event>> {
        if self.state == State::Done {
            return Ok(Some(Event::Done));
        }
        let line = match lines.peek()? {
            Next::Line(line) => line,
            Next::Hungry => return Ok(Some(Event::Hungry)),
            Next::End => return self.finish(&lines.last()).map(Some),
        };
        self.departures.note_ending(&line);
        let whole = 0..line.bytes.len();
        let content = if self.format.spec().is_verbatim() { whole.clone() } else { line.content() };
        let mut event = None;
        if content.is_empty() && (!self.format.spec().is_verbatim() || line.ending == Ending::CtrlZ)
        {
            event = self.take_blank(&line);
        } else {
            if content != whole {
                let at = if content.start > 0 { 0 } else { content.end };
                self.departures.note(Departure::Margin, &line, at);
            }
            match (self.state, self.format.spec().size_line) {
                (State::InField, _) => self.take_row(&line, content, text)?,
                (_, SizeLine::None) => self.take_first_row(&line, content, text)?,
                _ => self.take_size(&line, content, text)?,
            }
        }
        lines.take();
        Ok(event)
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
        match cells::append(line, span.clone(), self.format.spec(), text, &mut self.departures) {
            Ok(count) if count == columns => self.field.read += 1,
            Ok(count)
                if self.format.is_square()
                    && read == 0
                    && Some(count) == columns.checked_mul(columns) =>
            {
                self.departures.note(Departure::OneLine, line, span.start);
                text[start..]
                    .chunks_exact_mut(layout.stride)
                    .for_each(|row| row[layout.stride - 1] = b'\n');
                self.field.read = self.field.rows;
            }
            _ => return Err(blame::row(line, span, self.format, &self.field)),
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
