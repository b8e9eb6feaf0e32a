//! The start of the input: titles are passed over, and the first other line tells the format.
//!
//! A damaged size line or row must not pass for a title. So a line that has no word, or starts with
//! a digit, counts as a title only if a size line follows it.

use super::departures::{Departure, Departures};
use super::line::{Line, characters};
use super::{blame, size};
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Format, SizeLine, TITLE};

const MAX_TITLES: usize = 3;

#[derive(Debug)]
pub(super) struct Opening {
    /// The format that the caller asked for.
    wanted: Option<Format>,
    pub titles: usize,
    /// The error for the first title if no field follows, and whether that title is doubtful.
    first_title: Option<(Error, bool)>,
}

impl Opening {
    pub fn new(wanted: Option<Format>) -> Self {
        Self { wanted, titles: 0, first_title: None }
    }

    /// Returns the format if `line` starts the first field, and `None` if it is to be passed over.
    pub fn examine(
        &mut self,
        line: &Line<'_>,
        departures: &mut Departures,
    ) -> Result<Option<Format>> {
        let content = line.content();
        if content.is_empty() {
            departures.note_blank(line);
            return Ok(None);
        }
        let text = &line.bytes[content.clone()];
        if self.is_answer(text) {
            return Err(blame::answer(line));
        }
        if let Some(found) = starts_field(line) {
            let format = self.wanted.unwrap_or(found);
            let sized = [format, found].iter().all(|f| f.spec().size_line != SizeLine::None);
            return match self.first_title.take() {
                Some((error, true)) if !sized => Err(error),
                _ => Ok(Some(format)),
            };
        }
        if let Some(offset) = text.iter().position(|&byte| byte < b' ' && byte != b'\t') {
            return Err(blame::binary(line, content.start + offset));
        }

        let doubtful = !has_word(text) || text[0].is_ascii_digit();
        if self.first_title.as_ref().is_none_or(|(_, was_doubtful)| doubtful && !was_doubtful) {
            self.first_title = Some((blame::first_line(line, self.wanted), doubtful));
        }
        if self.titles == MAX_TITLES {
            return Err(match self.first_title.take() {
                Some((error, true)) => error,
                _ => blame::first_line(line, self.wanted)
                    .with_help("no more than three title lines are skipped"),
            });
        }
        self.titles += 1;
        departures.note(Departure::Title, line, content.start);
        departures.note_ending(line);
        Ok(None)
    }

    /// The error for an input that ends before any field.
    pub fn nothing_found(&mut self) -> Error {
        match self.first_title.take() {
            Some((error, _)) => error,
            None => Error::new(ErrorKind::Empty, "the input is empty")
                .with_help("a field looks like '2 3', '*..', '..*', each on a line of its own"),
        }
    }

    /// Whether `text` is an answer's title, or a row of mines and digits that is no size line.
    fn is_answer(&self, text: &[u8]) -> bool {
        let number = text.strip_prefix(TITLE.0.as_bytes());
        let number = number.and_then(|rest| rest.strip_suffix(TITLE.1.as_bytes()));
        // `#1` is a likelier title than it is an answer.
        let mines = self.wanted.map_or(vec![b'*', b'b'], |format| vec![format.spec().mine]);
        number.is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
            || mines.into_iter().any(|mine| text.contains(&mine) && blame::is_hints(text, mine))
    }
}

/// The format in which `line` would start a field, even a faulty one.
fn starts_field(line: &Line<'_>) -> Option<Format> {
    let content = line.content();
    let text = &line.bytes[content.clone()];
    if size::minus_sign(line).is_some() {
        return Some(Format::Uva);
    }
    if let Some(numbers) = size::numbers(line, content.start) {
        let rest =
            &line.bytes[line.skip_separators(numbers.span.end).min(content.end)..content.end];
        let cells_follow =
            rest.first().is_none_or(|byte| Format::Codingame.spec().is_cell(byte | 0x20));
        return match numbers.second {
            Some(_) => rest.is_empty().then_some(Format::Uva),
            None => (cells_follow && !has_word(rest)).then_some(Format::Codingame),
        };
    }
    let has_cell = characters(text).any(|found| matches!(found, Ok('*' | '.' | '…')));
    (has_cell && !has_word(text)).then_some(Format::Grid)
}

/// Whether two different letters stand together that are not both cells.
fn has_word(text: &[u8]) -> bool {
    let is_cell = |letter: char| {
        u8::try_from(letter.to_ascii_lowercase()).is_ok_and(|b| Format::Codingame.spec().is_cell(b))
    };
    let letters = || characters(text).map(|found| found.ok().filter(|c| c.is_alphabetic()));
    letters().zip(letters().skip(1)).any(|pair| match pair {
        (Some(first), Some(second)) => first != second && !(is_cell(first) && is_cell(second)),
        _ => false,
    })
}
