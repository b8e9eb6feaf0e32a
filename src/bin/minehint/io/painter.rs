//! Colours an answer on its way to a terminal.

use std::io::{self, Write};

use anstyle::Style;
use minehint::{Format, Hint};

use crate::style;

/// How much is painted at a time. Colour makes it many times longer.
const CHUNK: usize = 16 * 1024;

pub struct Painter<W> {
    output: W,
    mine: u8,
    in_title: bool,
    painted: Vec<u8>,
}

impl<W: Write> Painter<W> {
    pub fn new(output: W, format: Format) -> Self {
        let mine = format.symbol(Hint::Mine) as u8;
        Self { output, mine, in_title: false, painted: Vec::new() }
    }

    fn style_of(&mut self, byte: u8) -> Style {
        // Only a title has a capital, and it starts with one.
        self.in_title = byte != b'\n' && (self.in_title || byte.is_ascii_uppercase());
        match byte {
            _ if self.in_title => style::STRONG,
            b'0'..=b'8' => style::COUNTS[usize::from(byte - b'0')],
            _ if byte == self.mine => style::MINE,
            _ => Style::new(),
        }
    }
}

impl<W: Write> Write for Painter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(CHUNK)];
        let mut current = Style::new();
        self.painted.clear();
        for &byte in bytes {
            let style = self.style_of(byte);
            if style != current {
                current.write_reset_to(&mut self.painted)?;
                style.write_to(&mut self.painted)?;
                current = style;
            }
            self.painted.push(byte);
        }
        current.write_reset_to(&mut self.painted)?;
        self.output.write_all(&self.painted).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
