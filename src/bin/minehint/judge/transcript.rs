//! A program's output as lines, read as a stream and within limits.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use minehint::Format;

use super::spelling;

/// How much a program may print where `expected` bytes are right.
pub fn output_limit(expected: usize) -> usize {
    (2 << 20) + 8 * expected
}

/// How much of an output is kept to be shown, where `expected` bytes are right.
pub fn shown_limit(expected: usize) -> usize {
    2 * expected + 4096
}

#[derive(Debug)]
pub struct Line {
    pub number: u64,
    /// The line without its LF or CRLF.
    pub text: Vec<u8>,
    pub has_end: bool,
}

/// A hash of text without its white space, which tells whether nothing else differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    hash: u64,
    spaces_count: bool,
}

impl Digest {
    pub fn new(format: Format) -> Self {
        Self { hash: 0xCBF2_9CE4_8422_2325, spaces_count: spelling::spaces_are_squares(format) }
    }

    /// The hash is FNV-1a.
    pub fn add(&mut self, line: &[u8]) {
        for &byte in line.trim_ascii_end() {
            if self.spaces_count || !byte.is_ascii_whitespace() {
                self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
            }
        }
    }
}

pub struct Transcript<R> {
    source: R,
    ahead: VecDeque<Line>,
    /// How many lines have been taken, and their text since the last cut.
    pub taken: u64,
    text: Vec<u8>,
    /// The size of the right answer: in all so far, and of the current piece.
    expected: usize,
    expected_now: usize,
    bytes_read: usize,
    ended: bool,
    /// Of every line read.
    pub digest: Digest,
    /// Whether the output was too large. It then seems to end, as it does after an error.
    pub flooded: bool,
    pub error: Option<io::Error>,
}

impl<R: BufRead> Transcript<R> {
    pub fn new(source: R, format: Format) -> Self {
        Self {
            source,
            ahead: VecDeque::new(),
            taken: 0,
            text: Vec::new(),
            expected: 0,
            expected_now: 0,
            bytes_read: 0,
            ended: false,
            digest: Digest::new(format),
            flooded: false,
            error: None,
        }
    }

    /// Raises the limits for a piece whose right answer has this many bytes.
    pub fn expect(&mut self, bytes: usize) {
        self.expected += bytes;
        self.expected_now = bytes;
    }

    /// The line that comes after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> Option<&Line> {
        while self.ahead.len() <= skipped && !self.ended {
            self.read_line();
        }
        self.ahead.get(skipped)
    }

    pub fn take(&mut self) -> Option<Line> {
        self.peek(0)?;
        let line = self.ahead.pop_front()?;
        self.taken += 1;
        let room = shown_limit(self.expected_now).saturating_sub(self.text.len());
        self.text.extend(&line.text[..line.text.len().min(room)]);
        self.text.extend((line.has_end && room > 0).then_some(b'\n'));
        Some(line)
    }

    /// The text taken since the last call, less the end of what is far too long.
    pub fn cut(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.text)
    }

    fn read_line(&mut self) {
        let left = output_limit(self.expected).saturating_sub(self.bytes_read);
        let longest = output_limit(self.expected_now).min(left);
        let mut text = Vec::new();
        self.error =
            self.source.by_ref().take(longest as u64 + 1).read_until(b'\n', &mut text).err();
        self.bytes_read += text.len();
        self.flooded = text.len() > longest;
        let has_end = text.pop_if(|last| *last == b'\n').is_some();
        text.pop_if(|last| has_end && *last == b'\r');
        self.ended = !has_end || self.flooded;
        if has_end || !text.is_empty() {
            self.digest.add(&text);
            let number = self.taken + self.ahead.len() as u64 + 1;
            self.ahead.push_back(Line { number, text, has_end });
        }
    }
}
