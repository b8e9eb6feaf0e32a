//! Joins a source to the parser: everything that reads goes through [`Rows`].

use std::io::Read;

use fearless_simd::{Level, Simd, dispatch};

use super::decode::{Decoder, Encoding};
use super::departures::{Departure, Departures};
use super::line::{Ending, Line};
use super::lines::{LARGEST_READ, Lines, Next};
use super::opening::Opening;
use super::parser::{Event, Parser};
use super::progress::Progress;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::read::Text;

#[derive(Debug)]
pub(crate) struct Rows<R> {
    source: Decoder<R>,
    lines: Lines,
    opening: Opening,
    parser: Parser,
    level: Level,
    /// Whether the opening is over, so that the parser has the right format.
    opened: bool,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R, format: Option<Format>) -> Self {
        Self::tuned(source, format, Level::new(), LARGEST_READ)
    }

    pub fn tuned(source: R, format: Option<Format>, level: Level, largest_read: usize) -> Self {
        Self {
            source: Decoder::new(source),
            lines: Lines::new(largest_read),
            opening: Opening::new(format),
            parser: Parser::new(format.unwrap_or(Format::Uva)),
            level,
            opened: format.is_some_and(|format| format.spec().is_verbatim()),
        }
    }

    /// Reads up to the first field, unless that is done. It must come before [`Self::advance`].
    pub fn open(&mut self) -> Result<Format> {
        while !self.opened {
            match self.lines.peek()? {
                Next::Hungry => self.fill()?,
                Next::End => return Err(self.opening.nothing_found()),
                Next::Line(line) => {
                    match self.opening.examine(&line, &mut self.parser.departures)? {
                        None => self.lines.pass_over()?,
                        Some(format) => {
                            self.parser.format = format;
                            self.opened = true;
                        }
                    }
                }
            }
        }
        Ok(self.parser.format)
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

    /// Waits for more input, which is the answer to [`Event::Hungry`].
    pub fn fill(&mut self) -> Result<()> {
        self.lines.fill(&mut self.source)
    }

    /// The field that the latest rows belong to.
    #[inline]
    pub fn field(&self) -> &Progress {
        &self.parser.field
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn titles(&self) -> usize {
        self.opening.titles
    }

    /// Reads to the end, and lists the departures and then the error that stopped it, if any.
    pub fn validate(mut self) -> Vec<Error> {
        let stop = self.read_everything().err();
        let mut departures: Departures = self.parser.departures;
        let start = Line { number: 1, bytes: b"", ending: Ending::None };
        match self.source.encoding() {
            None | Some(Encoding::Plain) => {}
            Some(Encoding::MarkedUtf8) => departures.note(Departure::ByteOrderMark, &start, 0),
            Some(_) => departures.note(Departure::Utf16, &start, 0),
        }
        departures.into_errors().into_iter().chain(stop).collect()
    }

    fn read_everything(&mut self) -> Result<()> {
        self.open()?;
        let mut text = Text::default();
        loop {
            text.clear();
            match self.advance(&mut text)? {
                Event::FieldEnd => {}
                Event::Hungry => self.fill()?,
                Event::Done => break,
            }
        }
        loop {
            let departures = &mut self.parser.departures;
            match self.lines.peek()? {
                Next::Hungry => self.fill()?,
                Next::End => return Ok(()),
                Next::Line(line) if line.content().is_empty() => {
                    departures.note_blank(&line);
                    self.lines.pass_over()?;
                }
                Next::Line(line) => {
                    departures.note(Departure::AfterTerminator, &line, 0);
                    return Ok(());
                }
            }
        }
    }
}
