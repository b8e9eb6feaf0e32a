//! The input buffer, handed out as lines or as raw bytes. Only a call with a source can block.

use std::io::{self, Read};
use std::ops::Range;

use memchr::{memchr2, memchr3, memrchr2};

use super::line::{Ending, Line};
use super::text::Text;
use crate::error::{Error, ErrorKind, Result};
use crate::format::MAX_COLUMNS;

/// Room for the widest row with four bytes of separator after each cell.
const MAX_LINE: usize = 5 * MAX_COLUMNS;

/// How many lines in a row may be passed over, so that an endless stream of blank ones is refused.
const MAX_PASSED_OVER: u64 = 10_000_000;

const CACHE_LINE: usize = 64;

const CTRL_Z: u8 = 0x1A;

/// Reads start small, so small input touches little memory, and grow while they come back full.
const FIRST_READ: usize = 4 * 1024;
pub(crate) const LARGEST_READ: usize = 256 * 1024;

pub(crate) enum Next<'a> {
    Line(Line<'a>),
    /// The next line is not all in yet.
    NeedsInput,
    End,
}

#[derive(Debug, Default)]
pub(crate) struct Lines {
    /// The last line taken, which an error at the end of the input shows, then the unread bytes.
    text: Text,
    /// Where the unread bytes start. It is always the start of a line.
    start: usize,
    /// How many unread bytes are known to hold no line end.
    scanned: usize,
    /// How many lines have been taken.
    taken: u64,
    /// The numbers of the latest lines in a row that were passed over.
    passed_over: Range<u64>,
    ended: bool,
    read_size: usize,
    largest_read: usize,
}

impl Lines {
    pub fn new(largest_read: usize) -> Self {
        Self { read_size: FIRST_READ.min(largest_read), largest_read, ..Self::default() }
    }

    /// Reads from `source` once.
    pub fn fill(&mut self, source: &mut dyn Read) -> Result<()> {
        // Within a long line there is nothing left to discard, so do not look.
        if self.scanned < self.largest_read {
            let done = self.last_line_start();
            // A few bytes more stay, so that the read lands on a cache line. Some processors copy
            // several times slower to an address just past the start of a page.
            let landing = self.text.as_ptr_range().end.addr() - done;
            let done = done.saturating_sub(landing.wrapping_neg() % CACHE_LINE);
            self.text.discard(done);
            self.start -= done;
        }
        let count = loop {
            match source.read(&mut self.text.spare(self.read_size)[..self.read_size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(Error::reading)?,
            }
        };
        self.text.accept(count);
        self.ended = count == 0;
        if count == self.read_size {
            self.read_size = self.largest_read.min(4 * count);
        }
        Ok(())
    }

    /// The next line, or `None` at the end. It reads from `source` until the line is whole.
    pub fn wait(&mut self, source: &mut dyn Read) -> Result<Option<Line<'_>>> {
        while let Next::NeedsInput = self.peek()? {
            self.fill(source)?;
        }
        Ok(if let Next::Line(line) = self.peek()? { Some(line) } else { None })
    }

    /// The next line. It stays the next one until [`Self::take`].
    pub fn peek(&mut self) -> Result<Next<'_>> {
        if !self.finish_line_end() && !self.ended {
            return Ok(Next::NeedsInput);
        }
        let unread = &self.text[self.start..];
        let stop = memchr3(b'\n', b'\r', 0, &unread[self.scanned..]);
        self.scanned = stop.map_or(unread.len(), |offset| self.scanned + offset);
        let line = |ending| Line { number: self.taken + 1, bytes: &unread[..self.scanned], ending };
        if self.scanned > MAX_LINE {
            return Err(too_long(Line { bytes: &unread[..MAX_LINE], ..line(Ending::None) }));
        }
        if let [bytes @ .., CTRL_Z] = &unread[..self.scanned]
            && let b"" | b"\n" | b"\r" | b"\r\n" = &unread[self.scanned..]
        {
            // Only the end of the input tells a closing Ctrl-Z from a stray one.
            let closed = Line { bytes, ..line(Ending::CtrlZ) };
            return Ok(if self.ended { Next::Line(closed) } else { Next::NeedsInput });
        }
        Ok(match unread.get(self.scanned) {
            Some(b'\n') => Next::Line(line(Ending::Lf)),
            Some(b'\r') => Next::Line(line(Ending::Cr)),
            Some(_) => {
                return Err(binary(Line { bytes: &unread[..=self.scanned], ..line(Ending::None) }));
            }
            None if !self.ended => Next::NeedsInput,
            None if unread.is_empty() => Next::End,
            None => Next::Line(line(Ending::None)),
        })
    }

    /// Moves past the line that [`Self::peek`] gave.
    #[inline]
    pub fn take(&mut self) {
        self.start += std::mem::take(&mut self.scanned);
        self.taken += 1;
        self.start = self.text.len().min(self.start + 1);
        self.finish_line_end();
    }

    /// Moves past a line that holds no part of a field.
    pub fn pass_over(&mut self) -> Result<()> {
        self.take();
        if self.passed_over.end != self.taken {
            self.passed_over.start = self.taken;
        }
        self.passed_over.end = self.taken + 1;
        if self.passed_over.end - self.passed_over.start > MAX_PASSED_OVER {
            let message = "more than ten million blank lines follow each other";
            return Err(self.last().error(ErrorKind::TooLarge, 0..0, message));
        }
        Ok(())
    }

    /// Moves past the LF after a CR, or the CRLF that Python's `csv` puts there on Windows.
    /// Returns false if only more input can tell.
    #[inline]
    pub fn finish_line_end(&mut self) -> bool {
        if self.text[..self.start].ends_with(b"\r") {
            match self.text[self.start..] {
                [b'\n', ..] => self.start += 1,
                [b'\r', b'\n', ..] => self.start += 2,
                [b'\r'] => return false,
                _ => {}
            }
        }
        true
    }

    /// The unread bytes with a block of padding after them, and their number without it.
    ///
    /// An unfinished line longer than `longest` counts as 0, or each read would scan it again.
    #[inline]
    pub fn unread(&self, longest: usize) -> (&[u8], usize) {
        let len = if self.scanned <= longest { self.text.len() - self.start } else { 0 };
        (self.text.padded(self.start), len)
    }

    /// Moves past `bytes` of [`Self::unread`], which make up `lines` whole lines.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        if bytes > 0 {
            self.scanned = 0;
        }
        self.taken += lines as u64;
    }

    /// The last line taken, for an error to point at.
    pub fn last(&self) -> Line<'_> {
        let bytes = &self.text[self.last_line_start()..self.start];
        let len = memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        Line { number: self.taken, bytes: &bytes[..len], ending: Ending::None }
    }

    fn last_line_start(&self) -> usize {
        let taken = &self.text[..self.start];
        let endings: [&[u8]; 4] = [b"\r\r\n", b"\r\n", b"\n", b"\r"];
        let taken = endings.iter().find_map(|ending| taken.strip_suffix(*ending)).unwrap_or(taken);
        memrchr2(b'\n', b'\r', taken).map_or(0, |ending| ending + 1)
    }
}

fn too_long(line: Line<'_>) -> Error {
    let message = format!("this line is longer than the limit of {} MiB", MAX_LINE >> 20);
    line.error(ErrorKind::TooLarge, 0..0, message).with_help("give each row a line of its own")
}

/// `line` ends in a NUL byte.
fn binary(line: Line<'_>) -> Error {
    let at = line.bytes.len() - 1;
    let error = line.error(ErrorKind::Binary, at..at, "found a NUL byte where text was expected");
    error.with_help("this looks like a binary file, or UTF-16 without a byte-order mark")
}
