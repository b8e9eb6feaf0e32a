//! Joins decoded text to the parser: everything that reads goes through [`Rows`].

use std::io::Read;

use fearless_simd::{Level, Simd, dispatch};

use super::departures::Departure;
use super::line::{Ending, Line};
use super::lines::{LARGEST_READ, Lines, Next};
use super::open_field::OpenField;
use super::opening::Opening;
use super::parser::{Event, Parser};
use super::text::Text;
use crate::encoding::Mark;
use crate::error::{Error, Position, Result};
use crate::format::{Dialect, Format};

/// The source is the last field, so that this coerces to `Rows<dyn Read>`. The vector code is then
/// compiled once, and not for each type of source.
#[derive(Debug)]
pub(crate) struct Rows<R: ?Sized> {
    lines: Lines,
    opening: Opening,
    parser: Parser,
    pub level: Level,
    /// Whether the opening is over, so that the parser has the right format.
    opened: bool,
    source: R,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R, wanted: Option<Dialect>) -> Self {
        let mut parser = Parser::new(wanted.clone().unwrap_or(Format::Uva.dialect()));
        // Where any line can be a row, there are no titles.
        let opened = parser.dialect.is_verbatim() && !parser.dialect.is_sized();
        if opened {
            parser.start(parser.dialect.clone());
        }
        let (lines, level) = (Lines::new(LARGEST_READ), Level::new());
        Self { source, lines, opening: Opening::new(wanted), parser, level, opened }
    }

    #[cfg(test)]
    pub fn tuned(self, level: Level, largest_read: usize) -> Self {
        Self { level, lines: Lines::new(largest_read), ..self }
    }

    pub fn titles(&self) -> usize {
        self.opening.titles()
    }

    /// The format, once it is settled.
    pub fn dialect(&self) -> Option<&Dialect> {
        self.opened.then_some(&self.parser.dialect)
    }

    /// The departures so far, of an input that started with `mark`.
    pub fn into_departures(self, mark: Option<Mark>) -> Vec<Error> {
        let mut departures = self.parser.departures;
        let start = Line { number: 1, bytes: b"", ending: Ending::None };
        match mark {
            None => {}
            Some(Mark::Utf8) => departures.note(Departure::ByteOrderMark, &start, 0),
            Some(Mark::Utf16) => departures.note(Departure::Utf16, &start, 0),
        }
        departures.into_errors()
    }

    pub fn as_dyn(&mut self) -> &mut Rows<dyn Read + '_> {
        self
    }
}

impl Rows<dyn Read + '_> {
    /// Reads up to the first field, unless that is done. It must come before [`Self::advance`].
    pub fn open(&mut self) -> Result<&Dialect> {
        while !self.opened {
            let parser = &mut self.parser;
            let Some(line) = self.lines.wait(&mut &mut self.source)? else {
                return Err(self.opening.nothing_found());
            };
            if line.content().is_empty() || line.is_fence(&parser.dialect) {
                parser.blanks.see_line(&line, &parser.dialect);
                parser.departures.note_passed_over(&line);
            } else if let Some(dialect) = self.opening.examine(&line, &mut parser.departures)? {
                parser.start(dialect);
                self.opened = true;
                break;
            }
            self.lines.pass_over()?;
        }
        Ok(&self.parser.dialect)
    }

    /// Appends tidy rows of one field to `text`, without blocking.
    pub fn advance(&mut self, text: &mut Text) -> Result<Event> {
        dispatch!(self.level, simd => self.advance_with(simd, text))
    }

    /// The same, for a caller that has chosen its vectors once for many fields.
    #[inline(always)]
    pub fn advance_with<S: Simd>(&mut self, simd: S, text: &mut Text) -> Result<Event> {
        self.parser.advance(simd, &mut self.lines, text)
    }

    /// Waits for more input, which is the answer to [`Event::NeedsInput`].
    pub fn fill(&mut self) -> Result<()> {
        self.lines.fill(&mut &mut self.source)
    }

    /// The field that the latest rows belong to.
    #[inline]
    pub fn field(&self) -> &OpenField {
        &self.parser.field
    }

    /// The first of the lines just after the end that `is_wanted`.
    pub fn find_after_end(
        &mut self,
        may_wait: bool,
        is_wanted: fn(&Line<'_>) -> bool,
    ) -> Option<Position> {
        // Enough for a fence and the titles of a second file, with empty lines between them.
        let mut lines_left = if self.parser.is_done() { 10 } else { 0 };
        while lines_left > 0 {
            match self.lines.peek().ok()? {
                Next::NeedsInput if may_wait => self.fill().ok()?,
                Next::NeedsInput | Next::End => break,
                Next::Line(line) if is_wanted(&line) => {
                    return Some(Position { line: line.number, column: 1 });
                }
                Next::Line(_) => {
                    self.lines.take();
                    lines_left -= 1;
                }
            }
        }
        None
    }

    pub fn read_fields(&mut self) -> Result<()> {
        self.open()?;
        let mut text = Text::default();
        loop {
            text.truncate(0);
            match self.advance(&mut text)? {
                Event::FieldEnd => {}
                Event::NeedsInput => self.fill()?,
                Event::Done => return Ok(()),
            }
        }
    }

    /// Reads the fields and what follows them, so that every departure is noted.
    pub fn read_everything(&mut self) -> Result<()> {
        self.read_fields()?;
        while let Some(line) = self.lines.wait(&mut &mut self.source)? {
            if !line.content().is_empty() {
                self.parser.departures.note(Departure::AfterTerminator, &line, 0);
                break;
            }
            self.parser.departures.note_passed_over(&line);
            self.lines.pass_over()?;
        }
        Ok(())
    }
}
