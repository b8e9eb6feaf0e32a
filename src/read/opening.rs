//! The start of the input: titles are passed over, and the first other line tells the format.
//!
//! Whether a line is a title depends on the field below it, so lines are held until that starts.

use super::departures::{Departure, Departures};
use super::line::{Ending, Line};
use super::{blame, cells, size, titles};
use crate::error::{Error, Result};
use crate::format::{Dialect, Format};

const MAX_TITLES: usize = 3;

#[derive(Debug)]
pub(super) struct Opening {
    /// The format that the caller asked for.
    wanted: Option<Dialect>,
    /// The number and the text of each line that has been passed over as a title.
    held: Vec<(u64, Vec<u8>)>,
}

impl Opening {
    pub fn new(wanted: Option<Dialect>) -> Self {
        Self { wanted, held: Vec::new() }
    }

    pub fn titles(&self) -> usize {
        self.held.len()
    }

    /// Returns the format if `line` starts the first field, and `None` if it is to be passed over.
    pub fn examine(
        &mut self,
        line: &Line<'_>,
        departures: &mut Departures,
    ) -> Result<Option<Dialect>> {
        let content = line.content();
        let text = &line.bytes[content.clone()];
        if self.is_answer(line) {
            return Err(blame::answer(line));
        }
        if let Some(found) = self.starts_field(line) {
            let dialect = self.wanted.clone().unwrap_or(found.dialect());
            let is_end = size::numbers(line, content.start).is_some_and(|size| size.first == 0);
            let above_size = dialect.is_sized() && found.dialect().is_sized() && !is_end;
            return self.refusal(&dialect, above_size).map_or(Ok(Some(dialect)), Err);
        }
        if let Some(offset) = text.iter().position(|&byte| byte < b' ' && byte != b'\t') {
            return Err(blame::binary(line, content.start + offset));
        }
        if self.held.len() == MAX_TITLES {
            return Err(self.refusal(&self.likely(), false).unwrap_or_else(|| {
                blame::first_line(line, self.wanted.as_ref())
                    .with_help("no more than three title lines are skipped")
            }));
        }
        self.held.push((line.number, line.bytes.to_vec()));
        departures.note(Departure::Title, line, content.start);
        departures.note_ending(line);
        Ok(None)
    }

    /// The error for an input that ends before any field.
    pub fn nothing_found(&self) -> Error {
        let first = || Some(blame::first_line(self.held_lines().first()?, self.wanted.as_ref()));
        self.refusal(&self.likely(), false).or_else(first).unwrap_or_else(blame::empty)
    }

    /// The error for the first line that was held and is no title.
    fn refusal(&self, dialect: &Dialect, above_size: bool) -> Option<Error> {
        let lines = self.held_lines();
        let line = &lines[titles::first_data(&lines, dialect, above_size)?];
        let error = blame::first_line(line, self.wanted.as_ref());
        Some(error.or_help("this line may belong to a field, so it is not skipped as a title"))
    }

    fn held_lines(&self) -> Vec<Line<'_>> {
        let lines = self.held.iter();
        lines.map(|(number, bytes)| Line { number: *number, bytes, ending: Ending::Lf }).collect()
    }

    fn likely(&self) -> Dialect {
        self.wanted.clone().unwrap_or(Format::Uva.dialect())
    }

    /// The formats whose cells the first field may have.
    fn candidates(&self) -> Vec<Dialect> {
        let detected = || vec![Format::Uva.dialect(), Format::Codingame.dialect()];
        self.wanted.clone().map_or_else(detected, |wanted| vec![wanted])
    }

    /// Whether `line` is an answer's title, or a row of mines and hints.
    fn is_answer(&self, line: &Line<'_>) -> bool {
        let text = &line.bytes[line.content()];
        // A format file may make digits of the cells, or of the whole title.
        let is_numbers = text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' '));
        let fits = |dialect: &Dialect| {
            cells::scan(line, line.content(), dialect).is_err()
                && (dialect.is_title(text) || blame::is_hints(text, dialect.answer_mine))
        };
        !is_numbers && self.candidates().iter().any(fits) && !self.is_whole_field(line)
    }

    /// Whether `line` is a size with cells after it.
    fn is_whole_field(&self, line: &Line<'_>) -> bool {
        let content = line.content();
        let Some(numbers) = size::numbers(line, content.start) else { return false };
        let start = line.skip_separators(numbers.span.end);
        let rest = line.bytes.get(start..content.end).unwrap_or_default();
        let cells_follow = |dialect: &Dialect| {
            let is_own_size = numbers.second.is_some() != dialect.is_square();
            let is_apart = start > numbers.span.end || dialect.is_square();
            let sizes_may_follow = dialect.has_many_fields() && dialect.is_sized();
            let has_hints = !sizes_may_follow && rest.iter().any(u8::is_ascii_digit);
            is_own_size
                && is_apart
                && !has_hints
                && cells::cell_at(line, start, dialect).is_some()
                && !titles::has_word(rest, dialect)
        };
        !rest.is_empty() && self.candidates().iter().any(cells_follow)
    }

    /// The detected format in which `line` would start a field, even a faulty one.
    fn starts_field(&self, line: &Line<'_>) -> Option<Format> {
        let content = line.content();
        if size::minus_sign(line).is_some() {
            return Some(Format::Uva);
        }
        if let Some(numbers) = size::numbers(line, content.start)
            && (numbers.span == content || self.is_whole_field(line))
        {
            return Some(if numbers.second.is_some() { Format::Uva } else { Format::Codingame });
        }
        let dialects = [self.likely(), Format::Grid.dialect()];
        let is_cell =
            |at| dialects.iter().any(|dialect| cells::cell_at(line, at, dialect).is_some());
        let is_row =
            content.clone().any(is_cell) && !titles::has_word(&line.bytes[content], &dialects[0]);
        is_row.then_some(Format::Grid)
    }
}
