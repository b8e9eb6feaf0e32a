//! The main job: read rows into the output buffer, count them where they lie, write them.
//!
//! ```text
//! text:  │ whole answers │ heading, counted rows │ rows to count │
//!        0               whole                   uncounted       len
//! ```
//!
//! Before each read, the whole answers are written. The open field is held back, so that none of it
//! shows if it turns out bad, until it grows too large for that.

use std::io::{self, Read, Write};

use fearless_simd::{Simd, dispatch};

use super::heading::Heading;
use crate::board::kernel::{AnswerSymbols, BLOCK, Band, Kernel, Layout};
use crate::error::{Error, ErrorKind, Result};
use crate::format::{BlankLines, Dialect};
use crate::read::{Event, OpenField, Reader, Rows, Text};

/// The most bytes of an unfinished answer that are held back.
const HOLD_BACK: usize = 4 << 20;

/// Where answers go.
pub(crate) trait Sink {
    /// Sees tidy rows of `field`, in `text` from `start` on, before they are counted.
    fn see_rows(&mut self, _text: &Text, _start: usize, _field: &OpenField, _is_whole: bool) {}

    /// Takes whole lines of the answer.
    fn write(&mut self, answer: &[u8]) -> io::Result<()>;
}

impl Sink for dyn Write + '_ {
    fn write(&mut self, answer: &[u8]) -> io::Result<()> {
        self.write_all(answer).and_then(|()| self.flush())
    }
}

struct Answers {
    text: Text,
    /// Where the last whole answer starts, if it is still here, and where it ends.
    last_whole: usize,
    whole: usize,
    /// The length of the open field's last counted row, or 0 if there is none yet.
    above: usize,
    uncounted: usize,
    /// Whether some of the open field has been written.
    streaming: bool,
    heading: Heading,
    kernel: Kernel,
    symbols: AnswerSymbols,
    blank_after: bool,
    /// Whether the answer has spaces between its cells and the input has none, or the reverse.
    respaced: bool,
    scratch: Vec<u8>,
}

/// Reads fields from `input` and writes their answers to `output`, in the format it detects.
///
/// This is [`Reader::annotate`] in one call.
///
/// ```
/// let mut answer = Vec::new();
/// minehint::annotate(&b"2 3\n*..\n..*\n0 0\n"[..], &mut answer)?;
/// assert_eq!(answer, b"Field #1:\n*21\n12*\n");
/// # Ok::<(), minehint::Error>(())
/// ```
///
/// # Errors
///
/// If the input is bad, or if reading or writing fails.
pub fn annotate(input: impl Read, output: impl Write) -> Result<()> {
    Reader::new(input).annotate(output)
}

impl<R: Read> Reader<R> {
    /// Writes the answers to all the fields that are left, numbered from 1.
    ///
    /// Memory depends on a field's width alone. Whole answers are written and flushed before each
    /// read, so `output` needs no buffer and keeps up with a live `input`.
    ///
    /// # Errors
    ///
    /// If the input is bad, or if reading or writing fails. The fields before a bad one are written
    /// whole, and nothing of the bad one is, unless its answer had grown past 4 MiB, or the fault
    /// is a row too many that came in a later read.
    pub fn annotate(mut self, mut output: impl Write) -> Result<()> {
        self.write_answers(&mut output)
    }

    /// The same as [`annotate`](Self::annotate), but the reader can still be asked what
    /// [follows](Self::ignored_field).
    ///
    /// # Errors
    ///
    /// As `annotate`.
    pub fn write_answers(&mut self, output: &mut dyn Write) -> Result<()> {
        self.guarded(|rows| write_answers(rows, output))
    }
}

/// This is not generic, so that the vector code is compiled once and not for each caller.
fn write_answers(rows: &mut Rows<dyn Read + '_>, output: &mut dyn Write) -> Result<()> {
    stream(&rows.open()?.clone(), rows, output)
}

pub(crate) fn stream(
    dialect: &Dialect,
    rows: &mut Rows<dyn Read + '_>,
    output: &mut (impl Sink + ?Sized),
) -> Result<()> {
    let mut answers = Answers {
        text: Text::default(),
        last_whole: 0,
        whole: 0,
        above: 0,
        uncounted: 0,
        streaming: false,
        heading: Heading::new(dialect, 1),
        kernel: Kernel::default(),
        symbols: AnswerSymbols { mine: dialect.answer_mine, zero: dialect.zero },
        blank_after: dialect.blank_lines == BlankLines::After,
        respaced: dialect.spaced != dialect.answer_spaced,
        scratch: Vec::new(),
    };
    answers.open_field();
    loop {
        let event = dispatch!(rows.level, simd => answers.use_up_buffer(simd, rows, output));
        if event.as_ref().is_err_and(|error| error.kind() == ErrorKind::ExtraRow) {
            // The extra row belongs to the last field, so take back that field's answer.
            answers.whole = answers.last_whole;
        }
        answers.write(output)?;
        match event? {
            Event::Done => return Ok(()),
            _ => rows.fill()?,
        }
    }
}

impl Answers {
    /// Answers as much as has been read.
    #[inline(always)]
    fn use_up_buffer<S: Simd>(
        &mut self,
        simd: S,
        rows: &mut Rows<dyn Read + '_>,
        output: &mut (impl Sink + ?Sized),
    ) -> Result<Event> {
        loop {
            let start = self.text.len();
            let event = rows.advance_with(simd, &mut self.text)?;
            output.see_rows(&self.text, start, rows.field(), event == Event::FieldEnd);
            // Rebuild the layout: a copy of it would stall on the stores that have just set it.
            let OpenField { columns, layout: Layout { spaced, mine, safe, .. }, .. } =
                *rows.field();
            let layout = Layout::new(columns, spaced != self.respaced, mine, safe);
            if self.respaced {
                self.respace(start, rows.field());
            }
            // Most fields are read in one go, and the count is faster where it knows that.
            if event == Event::FieldEnd && self.above == 0 {
                let len = self.text.len() - self.uncounted;
                self.count(simd, Band { above: 0, counted: len, len }, layout);
            } else {
                self.count_band(simd, layout, event == Event::FieldEnd);
                if event != Event::FieldEnd {
                    return Ok(event);
                }
            }
            if self.blank_after {
                self.text.push(b"\n");
            }
            self.open_field();
        }
    }

    /// Adds or removes the spaces in the rows of `field` from `start` on.
    #[inline(never)]
    fn respace(&mut self, start: usize, field: &OpenField) {
        let old = field.layout;
        let new = Layout::new(field.columns, !old.spaced, old.mine, old.safe);
        self.text[start..].clone_into(&mut self.scratch);
        self.text.truncate(start);
        for row in self.scratch.chunks_exact(old.stride) {
            let line = &mut self.text.spare(new.stride)[..new.stride];
            if new.spaced {
                let pairs = line.as_chunks_mut().0.iter_mut();
                pairs.zip(row).for_each(|(pair, &cell)| *pair = [cell, b' ']);
            } else {
                let pairs = row.as_chunks().0;
                line.iter_mut().zip(pairs).for_each(|(cell, &[first, _])| *cell = first);
            }
            line[new.stride - 1] = b'\n';
            self.text.accept(new.stride);
        }
    }

    /// Starts the next answer. If no field follows, its heading is never written.
    #[inline(always)]
    fn open_field(&mut self) {
        self.last_whole = std::mem::replace(&mut self.whole, self.text.len());
        self.streaming = false;
        self.heading.append_to(&mut self.text);
        self.above = 0;
        self.uncounted = self.text.len();
    }

    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, band: Band, layout: Layout) {
        let rows = self.text.padded_mut(self.uncounted);
        self.kernel.count_text(simd, rows, band, layout, self.symbols);
    }

    /// Counts a part of a field. Unless that ends it, its last row has to wait for the one below.
    #[inline(always)]
    fn count_band<S: Simd>(&mut self, simd: S, layout: Layout, ends_field: bool) {
        let len = self.text.len() - self.uncounted;
        let counted = len.saturating_sub(if ends_field { 0 } else { layout.stride });
        if counted == 0 {
            return;
        }
        let (band, end) = (Band { above: self.above, counted, len }, self.uncounted + counted);
        let mut overwritten = [0; BLOCK];
        overwritten.copy_from_slice(&self.text.padded(end)[..BLOCK]);
        self.count(simd, band, layout);
        self.text.padded_mut(end)[..BLOCK].copy_from_slice(&overwritten);
        self.kernel.keep_last_row(band, layout.stride);
        (self.above, self.uncounted) = (layout.stride, end);
    }

    fn write(&mut self, output: &mut (impl Sink + ?Sized)) -> Result<()> {
        self.streaming |= self.above > 0 && self.uncounted - self.whole > HOLD_BACK;
        let ready = if self.streaming { self.uncounted } else { self.whole };
        if ready > 0 {
            output.write(&self.text[..ready]).map_err(Error::writing)?;
            self.text.discard(ready);
            (self.last_whole, self.whole) = (0, 0);
            self.uncounted -= ready;
        }
        Ok(())
    }
}
