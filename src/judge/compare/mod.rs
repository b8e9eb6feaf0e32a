//! An output beside the right answer: whether it passes, and where its rows and squares are.

mod crash;
mod locate;
mod matcher;
mod pieces;
mod row;

use std::io::{self, Read};

pub(super) use self::crash::{Crash, SourceLine, Trouble};
pub(super) use self::locate::{Block, Reading, Shape, UNPRINTED};
pub(super) use self::matcher::{Agreement, Difference, Matcher};
pub(super) use self::pieces::{Kind, Piece};
pub(super) use self::row::Spelling;
use super::solution::{End, Run};
use crate::board::{Field, Hint, Hints};
use crate::format::Dialect;
use crate::read::Decoder;
use crate::write::Writer;

/// One output, with the fields that it should answer.
#[derive(Debug)]
pub(super) struct Trial {
    pub fields: Vec<Field>,
    pub hints: Vec<Hints>,
    pub window: Window,
    pub run: Run,
    /// The output without its byte-order mark, and as UTF-8 if it was UTF-16.
    pub text: Vec<u8>,
    pub byte_order_mark: Option<&'static [u8]>,
    pub agreement: Agreement,
    pub difference: Option<Difference>,
    pub reading: Reading,
}

/// Where a trial lies in an output that is too long to examine whole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    pub fields_before: u64,
    pub lines_before: u64,
    /// Whether more fields follow, so that nothing can be said of the output's end.
    pub is_cut: bool,
}

/// One square, as it should be and as it was printed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub row: usize,
    pub column: usize,
    pub right: Hint,
    /// A number above 9 is held as `b'0'` plus that number.
    pub shown: u8,
}

/// A field whose printed squares have been found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<'a> {
    /// The field's place in its trial.
    pub index: usize,
    pub field: &'a Field,
    pub hints: &'a Hints,
    pub shown: &'a [u8],
}

impl Trial {
    pub fn new(dialect: &Dialect, fields: Vec<Field>, run: Run, window: Window) -> Self {
        let (mut decoder, mut text) = (Decoder::new(&run.output[..]), Vec::new());
        decoder.read_to_end(&mut text).expect("memory can be read");
        let byte_order_mark = decoder.mark();

        let mut matcher = Matcher::new(dialect, &text[..], window.lines_before);
        let expected = answer(dialect, &fields, window.fields_before);
        matcher.expect(&expected).and_then(|()| matcher.finish()).expect("memory can be read");
        let (agreement, difference) = (matcher.agreement, matcher.difference);

        let hints: Vec<_> = fields.iter().map(Field::hints).collect();
        let reading = Reading::new(dialect, &hints, &text, window, run.end == End::SUCCESS);
        Self { fields, hints, window, run, text, byte_order_mark, agreement, difference, reading }
    }

    pub fn passes(&self) -> bool {
        self.run.end == End::SUCCESS && self.agreement.passes() && self.byte_order_mark.is_none()
    }

    /// Whether the rows of every field have been found.
    pub fn is_complete(&self) -> bool {
        self.reading.blocks.len() == self.fields.len()
    }

    pub fn samples(&self) -> impl Iterator<Item = Sample<'_>> + Clone {
        (0..self.reading.blocks.len()).filter_map(|index| self.sample(index))
    }

    pub fn sample(&self, index: usize) -> Option<Sample<'_>> {
        let block = self.reading.blocks.get(index)?;
        Some(Sample {
            index,
            field: &self.fields[index],
            hints: &self.hints[index],
            shown: &block.squares,
        })
    }

    pub fn text_of(&self, piece: &Piece) -> &[u8] {
        &self.text[piece.span.clone()]
    }

    /// The number in the title of the field at `index`.
    pub fn number(&self, index: usize) -> u64 {
        self.window.fields_before + index as u64 + 1
    }

    /// The pieces between the rows of the field at `index` and those before, with their indices.
    ///
    /// For the first field whose rows were not found, and after the last field, that is all the
    /// rest.
    pub fn pieces_before(&self, index: usize) -> impl Iterator<Item = (usize, &Piece)> + Clone {
        let Reading { pieces, blocks, .. } = &self.reading;
        let start = blocks[..index.min(blocks.len())].last().map_or(0, |before| before.pieces.end);
        let end = blocks.get(index).map_or(pieces.len(), |block| block.pieces.start);
        (start..end).zip(&pieces[start..end])
    }

    pub fn crash(&self) -> Option<Crash> {
        Crash::find(&self.run.errors).filter(|_| self.run.end != End::SUCCESS)
    }
}

impl Sample<'_> {
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let columns = self.field.columns();
        let squares = self.hints.iter().zip(self.shown).enumerate();
        squares.filter(|(_, (_, shown))| **shown != UNPRINTED).map(move |(at, (right, &shown))| {
            Square { row: at / columns, column: at % columns, right, shown }
        })
    }

    /// The safe squares, each with its right count.
    pub fn counts(self) -> impl Iterator<Item = (Square, u8)> + Clone {
        self.squares().filter_map(|square| match square.right {
            Hint::Safe(count) => Some((square, count)),
            Hint::Mine => None,
        })
    }
}

impl Square {
    pub fn is_wrong(&self, dialect: &Dialect) -> bool {
        self.shown != dialect.symbol(self.right) as u8
    }
}

pub(super) fn input(dialect: &Dialect, fields: &[Field]) -> Vec<u8> {
    write(Writer::fields_in(Vec::new(), dialect), fields)
}

/// The right answer to `fields`, when as many as `fields_before` have come before them.
pub(super) fn answer(dialect: &Dialect, fields: &[Field], fields_before: u64) -> Vec<u8> {
    write(Writer::answers_after(Vec::new(), dialect, fields_before), fields)
}

fn write<W: io::Write>(mut writer: Writer<W>, fields: &[Field]) -> W {
    let written = fields.iter().try_for_each(|field| writer.write(field));
    written.and_then(|()| writer.finish()).expect("the judge makes only fields that fit the format")
}
