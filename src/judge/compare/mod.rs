//! An output beside the right answer: whether it passes, and where its rows and squares are.

mod crash;
mod headings;
mod locate;
mod matcher;
mod pieces;
mod row;
mod source_line;
mod square;

use std::io::{self, Read};

pub(super) use self::crash::Crash;
pub(super) use self::headings::{digits, numbers_zeroed};
pub(super) use self::locate::{Block, Reading, Shape};
pub(super) use self::matcher::{Agreement, Difference, Matcher};
pub(super) use self::pieces::{Kind, Piece};
pub(super) use self::row::Spelling;
pub(super) use self::source_line::SourceLine;
pub(super) use self::square::{Sample, Shown, Spot, Square};
use super::solution::{End, Run, SourceFile};
use crate::board::{Field, Hints};
use crate::format::Dialect;
pub(super) use crate::languages::CrashKind;
use crate::read::Decoder;
use crate::write::Writer;

/// The signal for a division by zero.
const DIVISION: i32 = 8;

/// One output, with the fields that it should answer.
#[derive(Debug)]
pub(super) struct Trial {
    pub dialect: Dialect,
    pub fields: Vec<Field>,
    pub hints: Vec<Hints>,
    /// The number in the first title. It is above 1 in an excerpt of a long output.
    first_number: u64,
    pub run: Run,
    pub crash: Option<Crash>,
    /// The output without its byte-order mark, and as UTF-8 if it was UTF-16.
    pub text: Vec<u8>,
    pub byte_order_mark: Option<&'static [u8]>,
    pub agreement: Agreement,
    pub difference: Option<Difference>,
    pub reading: Reading,
    /// The piece that is meant as each field's title.
    titles: Vec<Option<usize>>,
}

impl Trial {
    pub fn new(
        dialect: &Dialect,
        fields: Vec<Field>,
        first_number: u64,
        run: Run,
        sources: &[SourceFile],
    ) -> Self {
        let mut decoder = Decoder::new(&run.output[..]);
        let mut text = Vec::new();
        decoder.read_to_end(&mut text).expect("memory can be read");
        let byte_order_mark = decoder.mark();

        let mut matcher = Matcher::new(dialect, &text[..]);
        let expected = answer(dialect, &fields, first_number);
        matcher.expect(&expected).and_then(|()| matcher.finish()).expect("memory can be read");
        let Matcher { agreement, difference, .. } = matcher;

        let hints: Vec<_> = fields.iter().map(Field::hints).collect();
        let reading = Reading::new(dialect, &hints, &text, first_number, run.end == End::SUCCESS);
        let crash = Crash::find(&run.errors, sources).filter(|_| run.end != End::SUCCESS);
        let mut trial = Self {
            dialect: dialect.clone(),
            fields,
            hints,
            first_number,
            run,
            crash,
            text,
            byte_order_mark,
            agreement,
            difference,
            reading,
            titles: Vec::new(),
        };
        trial.titles = trial.find_titles();
        trial
    }

    pub fn passes(&self) -> bool {
        self.ends_well() && self.agreement.passes() && self.byte_order_mark.is_none()
    }

    pub fn ends_well(&self) -> bool {
        self.run.end == End::SUCCESS
    }

    /// What the reason for its crash points to.
    pub fn crash_kind(&self) -> Option<CrashKind> {
        self.crash.as_ref()?.kind
    }

    /// Whether both runs end in one way, or with one crash.
    pub fn ends_like(&self, other: &Self) -> bool {
        match (self.run.end, other.run.end, &self.crash, &other.crash) {
            // Damage to memory may end in any of several signals.
            (End::Signal(own), End::Signal(other), ..) => (own == DIVISION) == (other == DIVISION),
            (_, _, Some(crash), Some(other)) => crash.is_like(other),
            (End::Exit(own), End::Exit(other), None, None) => (own == 0) == (other == 0),
            (own, other, ..) => own == other && own.is_stopped(),
        }
    }

    /// Whether the rows of every field have been found.
    pub fn is_complete(&self) -> bool {
        self.reading.blocks.len() == self.fields.len()
    }

    pub fn samples(&self) -> impl Iterator<Item = Sample<'_>> + Clone {
        (0..self.reading.blocks.len()).filter_map(|index| self.sample(index))
    }

    pub fn sample(&self, index: usize) -> Option<Sample<'_>> {
        let shown = &self.reading.blocks.get(index)?.squares;
        let field = &self.fields[index];
        let hints = &self.hints[index];
        Some(Sample { dialect: &self.dialect, index, field, hints, shown })
    }

    pub fn piece(&self, at: usize) -> &Piece {
        &self.reading.pieces[at]
    }

    pub fn text_of(&self, at: usize) -> &[u8] {
        &self.text[self.piece(at).span.clone()]
    }

    /// The number in the title of the field at `index`.
    pub fn number(&self, index: usize) -> u64 {
        self.first_number + index as u64
    }

    /// The pieces between the rows of the field at `index` and those before.
    ///
    /// For the first field whose rows were not found, and after the last field, that is all the
    /// rest.
    pub fn pieces_before(&self, index: usize) -> std::ops::Range<usize> {
        let Reading { pieces, blocks, .. } = &self.reading;
        let start = blocks[..index.min(blocks.len())].last().map_or(0, |before| before.pieces.end);
        start..blocks.get(index).map_or(pieces.len(), |block| block.pieces.start)
    }
}

/// How much is kept of an output that should be about `len` bytes. The rest of a flood says nothing
/// new.
pub(super) fn most_kept(len: usize) -> usize {
    4096 + 4 * len
}

pub(super) fn input(dialect: &Dialect, fields: &[Field]) -> Vec<u8> {
    write(Writer::fields_in(Vec::new(), dialect), fields)
}

/// The right answer to `fields`, of which the first has `first_number`.
pub(super) fn answer(dialect: &Dialect, fields: &[Field], first_number: u64) -> Vec<u8> {
    write(Writer::answers_after(Vec::new(), dialect, first_number - 1), fields)
}

fn write<W: io::Write>(mut writer: Writer<W>, fields: &[Field]) -> W {
    let written = fields.iter().try_for_each(|field| writer.write(field));
    written.and_then(|()| writer.finish()).expect("the judge makes only fields that fit the format")
}
