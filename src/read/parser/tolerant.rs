//! Takes one line, however it is spelled, or says what is wrong with it.

use std::ops::Range;

use memchr::memchr_iter;

use super::state::{Event, Expecting, Parser};
use crate::error::{ErrorKind, Result};
use crate::format::{MAX_COLUMNS, SizeLine};
use crate::read::cells::{self, Cells};
use crate::read::departures::Departure;
use crate::read::line::{Ending, Line};
use crate::read::lines::{Lines, Next};
use crate::read::open_field::OpenField;
use crate::read::text::Text;
use crate::read::{blame, size};

impl Parser {
    /// A line that holds several fields stays the next one until all of them are taken.
    #[inline(never)]
    pub(super) fn take_line(
        &mut self,
        lines: &mut Lines,
        text: &mut Text,
    ) -> Result<Option<Event>> {
        if self.expecting == Expecting::Nothing {
            return Ok(Some(Event::Done));
        }
        let line = match lines.peek()? {
            Next::Line(line) => line,
            Next::NeedsInput => return Ok(Some(Event::NeedsInput)),
            Next::End => return self.finish(&lines.last()).map(Some),
        };
        let Some(content) = self.rest_of_line.take().map(Ok).or_else(|| self.content(&line)) else {
            let event = self.take_blank(&line)?;
            return lines.pass_over().map(|()| event);
        };
        let taken = match self.expecting {
            Expecting::Row => self.take_rows(&line, content?, text, false),
            Expecting::Count => self.take_count(&line, content?),
            _ if self.field.number == self.last_field => {
                Err(blame::after_last(&line, content?, &self.dialect, &self.field))
            }
            _ if self.dialect.is_sized() => self.take_size(&line, content?, text),
            _ => self.take_first_row(&line, content?, text),
        };
        taken.map_err(|error| self.blanks.explain(error))?;
        if self.rest_of_line.is_none() {
            lines.take();
        }
        Ok(None)
    }

    /// What is to be read of `line`, or `None` if it holds no part of a field.
    fn content(&mut self, line: &Line<'_>) -> Option<Result<Range<usize>>> {
        self.departures.note_ending(line);
        let whole = 0..line.bytes.len();
        if line.is_fence(&self.dialect) {
            return None;
        }
        let is_count = self.expecting == Expecting::Count;
        let is_row = self.expecting == Expecting::Row || !(self.dialect.is_sized() || is_count);
        if is_row && self.dialect.is_verbatim() {
            let may_be_empty = self.dialect.min_side == 0 && line.ending != Ending::CtrlZ;
            return (may_be_empty || !whole.is_empty()).then_some(Ok(whole));
        }
        if let Some((others, at)) = memchr_iter(b'"', line.bytes).enumerate().last()
            && others % 2 == 0
        {
            return Some(Err(blame::open_quote(line, at)));
        }
        if !is_count {
            self.blanks.see_line(line, &self.dialect);
        }
        let content = line.content();
        if content != whole && !content.is_empty() {
            let at = if content.start > 0 { 0 } else { content.end };
            self.departures.note(Departure::Margin, line, at);
        }
        (!content.is_empty()).then_some(Ok(content))
    }

    fn take_blank(&mut self, line: &Line<'_>) -> Result<Option<Event>> {
        let ends_field =
            self.expecting == Expecting::Row && self.field.rows == OpenField::OPEN_ENDED;
        if !ends_field || !self.dialect.has_many_fields() || line.is_fence(&self.dialect) {
            self.departures.note_passed_over(line);
        } else if !line.bytes.is_empty() {
            self.departures.note(Departure::Margin, line, 0);
        }
        if !ends_field {
            return Ok(None);
        }
        self.expecting = Expecting::Field;
        self.blanks.settle().map(|()| Some(Event::FieldEnd))
    }

    fn take_count(&mut self, line: &Line<'_>, content: Range<usize>) -> Result<()> {
        let count = size::numbers(line, content.start)
            .filter(|count| count.span == content && count.second.is_none())
            .ok_or_else(|| blame::count_line(line))?;
        if count.first == u64::MAX {
            return Err(blame::count_too_large(line, content));
        }
        if !count.tidy {
            self.departures.note(Departure::CountSpelling, line, content.start);
        }
        (self.last_field, self.expecting) = (count.first, Expecting::Field);
        Ok(())
    }

    fn take_size(&mut self, line: &Line<'_>, content: Range<usize>, text: &mut Text) -> Result<()> {
        let (dialect, is_first) = (&self.dialect, self.field.number == 0);
        let refusal = || match is_first || self.expecting != Expecting::Field {
            true => blame::size_line(line, content.clone(), dialect),
            false => blame::after_field(line, content.clone(), dialect, &self.field),
        };
        let numbers = size::numbers(line, content.start);
        let Some(size::Numbers { first, second, span, tidy }) = numbers else {
            if !dialect.has_many_fields()
                && dialect.is_square()
                && cells::scan(line, content.clone(), dialect).is_ok()
            {
                self.departures.note(Departure::NoSize, line, content.start);
                return self.take_first_row(line, content, text);
            }
            return Err(refusal());
        };
        let rest = line.skip_separators(span.end).min(content.end)..content.end;
        let is_apart = rest.start > span.end || dialect.is_square();
        let cells_follow =
            !rest.is_empty() && is_apart && cells::cell_at(line, rest.start, dialect).is_some();
        if !rest.is_empty() && (!cells_follow || first == 0 || dialect.is_verbatim()) {
            return Err(refusal());
        }
        // The `x` of `4x4` is a cell in some formats.
        if !tidy
            && line.bytes[span.clone()]
                .iter()
                .any(|byte| byte.is_ascii_alphabetic() && dialect.cell(*byte).is_some())
        {
            return Err(line.error(
                ErrorKind::BadSize,
                span,
                "a cell stands between the numbers of the size",
            ));
        }
        let (rows, columns) = match (dialect.size_line, self.expecting, second) {
            (SizeLine::RowsColumns, _, Some(columns)) => (first, columns),
            (SizeLine::Side, _, None) => (first, first),
            (_, Expecting::Height { width }, None) => (first, width),
            (SizeLine::WidthThenHeight, Expecting::Field, Some(height)) => (height, first),
            (SizeLine::WidthThenHeight, Expecting::Field, None) if rest.is_empty() => (1, first),
            _ => return Err(refusal()),
        };
        let on_two_lines = dialect.size_line == SizeLine::WidthThenHeight;
        if !tidy || (on_two_lines && second.is_some()) {
            self.departures.note(Departure::SizeSpelling, line, span.start);
        }
        if (rows, columns) == (0, 0) && dialect.is_terminated() {
            self.expecting = Expecting::Nothing;
            return Ok(());
        }
        if rows == 0 || columns == 0 {
            return Err(blame::zero_size(line, span, dialect));
        }
        if rows == u64::MAX || columns > MAX_COLUMNS as u64 {
            return Err(blame::too_large(line, span, columns));
        }
        self.departures.note_side(Departure::Rows, rows, dialect, line);
        if !dialect.is_square() {
            self.departures.note_side(Departure::Columns, columns, dialect, line);
        }
        if on_two_lines && second.is_none() && self.expecting == Expecting::Field {
            self.expecting = Expecting::Height { width: columns };
            return Ok(());
        }
        self.start_field(rows, columns as usize);
        if cells_follow {
            self.departures.note(Departure::OneLine, line, span.end);
            self.take_cells_after_size(line, rest, text)?;
        }
        Ok(())
    }

    /// The cells reach to the end of the line, or to the next field's size.
    fn take_cells_after_size(
        &mut self,
        line: &Line<'_>,
        rest: Range<usize>,
        text: &mut Text,
    ) -> Result<()> {
        let is_size = |&at: &usize| {
            line.bytes[at].is_ascii_digit() && self.dialect.cell(line.bytes[at]).is_none()
        };
        let next_size = rest.clone().find(is_size).filter(|_| self.dialect.has_many_fields());
        let cells_end =
            next_size.map(|at| Line { bytes: &line.bytes[..at], ..*line }.content().end);
        let Some((next, end)) = next_size.zip(cells_end).filter(|(next, end)| end < next) else {
            return self.take_rows(line, rest, text, true);
        };
        self.take_rows(line, rest.start..end, text, true)?;
        if self.field.rows_left() > 0 {
            return Err(blame::early_size(line, next..rest.end, &self.field));
        }
        self.rest_of_line = Some(next..rest.end);
        Ok(())
    }

    /// Starts a field that has no size line, so that this row gives its width.
    fn take_first_row(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        text: &mut Text,
    ) -> Result<()> {
        let count = cells::scan(line, span.clone(), &self.dialect).map_or(0, |cells| cells.count);
        if count > MAX_COLUMNS {
            return Err(blame::too_large(line, span, count as u64));
        }
        let rows = if self.dialect.is_square() { count as u64 } else { OpenField::OPEN_ENDED };
        self.start_field(rows, count);
        self.field.declared = false;
        self.take_rows(line, span, text, false)
    }

    /// Takes one row, or all of the field's.
    fn take_rows(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        text: &mut Text,
        after_size: bool,
    ) -> Result<()> {
        let start = text.len();
        let cells = cells::append(line, span.clone(), &self.dialect, text, &mut self.departures);
        match cells {
            Ok(cells) if cells.count == self.field.columns && cells.is_one_row() => {
                if !after_size {
                    self.check_indent(line, span.start, &cells)?;
                }
                self.field.read += 1;
            }
            Ok(cells) if self.is_whole_field(&cells, after_size) => {
                self.departures.note(Departure::OneLine, line, span.start);
                self.break_into_rows(text, start);
                self.field.read = self.field.rows;
            }
            _ => return Err(blame::row(line, span, &self.dialect, &self.field)),
        }
        self.blanks.see_rows(&text[start..], &self.dialect);
        Ok(())
    }

    /// Whether `cells` can only be all the rows of the field, and not one row of a swapped size.
    fn is_whole_field(&self, cells: &Cells, after_size: bool) -> bool {
        let OpenField { rows, columns, read, .. } = self.field;
        let is_parted = match cells.group {
            _ if self.dialect.is_square() && cells.is_one_row() => true,
            Some(1) => after_size,
            group => group == Some(columns),
        };
        read == 0 && is_parted && rows.checked_mul(columns as u64) == Some(cells.count as u64)
    }

    /// Turns the one long row from `start` on into the field's rows.
    fn break_into_rows(&self, text: &mut Text, start: usize) {
        let layout = self.field.layout;
        let cells = text[start..].to_vec();
        text.truncate(start);
        for row in
            cells.chunks_exact(self.field.columns * layout.step()).take(self.field.rows as usize)
        {
            text.push(&row[..layout.stride - 1]);
            text.push(b"\n");
        }
    }

    /// A spreadsheet may have empty columns on the left, but the same for every row.
    fn check_indent(&mut self, line: &Line<'_>, start: usize, cells: &Cells) -> Result<()> {
        let has_tabs = line.bytes[cells.first_gap.clone()].contains(&b'\t');
        let indent = cells::cell_borders(&line.bytes[..start], has_tabs);
        if self.field.read == 0 {
            self.field.indent = indent;
        }
        match indent == self.field.indent {
            true => Ok(()),
            false => Err(blame::shifted_row(line, start, &self.dialect)),
        }
    }

    fn start_field(&mut self, rows: u64, columns: usize) {
        self.field = OpenField::new(self.field.number + 1, rows, columns, &self.dialect);
        self.expecting = Expecting::Row;
    }

    fn finish(&mut self, last: &Line<'_>) -> Result<Event> {
        match std::mem::replace(&mut self.expecting, Expecting::Nothing) {
            Expecting::Row if self.field.rows == OpenField::OPEN_ENDED => {
                // The field is whole even if others are missing, so it is handed out first.
                self.expecting = Expecting::Field;
                return self.blanks.settle().map(|()| Event::FieldEnd);
            }
            Expecting::Row => return Err(blame::cut_off(last, &self.field)),
            Expecting::Height { .. } => return Err(blame::no_height(last)),
            Expecting::Count => return Err(blame::empty()),
            Expecting::Field | Expecting::Nothing => {}
        }
        if self.dialect.is_counted() {
            if self.field.number < self.last_field {
                return Err(blame::too_few_fields(last, self.field.number, self.last_field));
            }
        } else if self.field.number == 0 {
            if self.dialect.min_side > 0 {
                return Err(blame::empty());
            }
            self.field = OpenField::new(1, 0, 0, &self.dialect);
            return Ok(Event::FieldEnd);
        }
        self.blanks.settle()?;
        if self.dialect.is_terminated() {
            self.departures.note(Departure::NoTerminator, last, last.bytes.len());
        } else if last.bytes.is_empty() && self.dialect.min_side > 0 {
            self.departures.note(Departure::BlankLine, last, 0);
        }
        Ok(Event::Done)
    }
}
