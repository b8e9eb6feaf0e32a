//! Keeps a text from some line on, while it is being read.

use std::io::{self, BufRead, BufReader, Read};

use memchr::memchr_iter;

use super::tape::Tape;
use crate::encoding::{Decoded, Mark};

/// Enough for an excerpt whose rows are printed at four times their length.
const MOST_BYTES: usize = 6 << 20;

/// Line ends are counted in blocks of this size, which is much quicker than finding each.
const BLOCK: usize = 4096;

pub struct Recorder<'a> {
    source: BufReader<Decoded<Tape<&'a mut dyn Read>>>,
    tape: Tape<&'a mut dyn Read>,
    kept: Vec<u8>,
    /// How many lines come before those that are kept, and how many of them are still to come.
    first_line: u64,
    unwanted_lines: u64,
}

impl<'a> Recorder<'a> {
    pub fn new(output: &'a mut dyn Read) -> Self {
        let (tape, text) = Tape::new(output);
        let source = BufReader::with_capacity(1 << 16, text);
        Self { source, tape, kept: Vec::new(), first_line: 0, unwanted_lines: 0 }
    }

    pub fn byte_order_mark(&self) -> Option<Mark> {
        self.tape.mark()
    }

    /// Drops the lines before `line`, be they read already or not.
    pub fn keep_from(&mut self, line: u64) {
        self.unwanted_lines += line.saturating_sub(self.first_line);
        self.first_line = self.first_line.max(line);
        let unwanted = skip_lines(&self.kept, &mut self.unwanted_lines);
        self.kept.drain(..unwanted);
    }

    /// Up to `len` bytes from the first line that is kept.
    pub fn text(&mut self, len: usize) -> io::Result<Vec<u8>> {
        io::copy(&mut self.take(len.saturating_sub(self.kept.len()) as u64), &mut io::sink())?;
        self.kept.truncate(len);
        Ok(std::mem::take(&mut self.kept))
    }
}

/// The length of the first `lines` of `text`. What is left in `lines` is how many it lacks.
pub fn skip_lines(text: &[u8], lines: &mut u64) -> usize {
    let mut len = 0;
    for block in text.chunks(BLOCK) {
        let Some(last) = lines.checked_sub(1) else { break };
        let count = memchr_iter(b'\n', block).count() as u64;
        let end = (last < count).then(|| memchr_iter(b'\n', block).nth(last as usize)).flatten();
        len += end.map_or(block.len(), |end| end + 1);
        *lines = lines.saturating_sub(count);
    }
    len
}

impl BufRead for Recorder<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.source.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        let bytes = &self.source.buffer()[..count];
        let wanted = &bytes[skip_lines(bytes, &mut self.unwanted_lines)..];
        if self.kept.len() < MOST_BYTES {
            self.kept.extend_from_slice(wanted);
        }
        self.source.consume(count);
    }
}

impl Read for Recorder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
