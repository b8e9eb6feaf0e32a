//! An output beside the right answer: whether it passes, and where its rows and squares are.

mod matcher;
mod slips;
mod square;
mod titles;

use std::cell::OnceCell;
use std::io;
use std::ops::Range;

pub(super) use self::matcher::{Agreement, Difference, Matcher};
pub(super) use self::slips::Slip;
pub(super) use self::square::{Grid, Spot, Square, depth};
pub(super) use super::profile::{Kind, Shown};
use super::profile::{Output, Piece, Profile, Reading, TELLING_WIDTH};
use super::solution::{End, Run, SourceFile};
use crate::board::{Field, Hints};
use crate::encoding::{Mark, decode};
use crate::format::Dialect;
pub(super) use crate::languages::{Crash, CrashKind, SourceLine};
use crate::write::Writer;

/// The signal for a division by zero.
const DIVISION: i32 = 8;

/// On fewer squares than this, only an endless loop takes a program over a limit.
const LARGE_AREA: usize = 200;

/// One output, with the fields that it should answer.
#[derive(Clone, Debug)]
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
    pub byte_order_mark: Option<Mark>,
    pub agreement: Agreement,
    pub difference: Option<Difference>,
    pub profile: Profile,
    pub reading: Reading,
    /// The piece that is meant as each field's title.
    titles: Vec<Option<usize>>,
    slips: OnceCell<Vec<(Slip, Spot)>>,
    /// Each with the index of its field.
    wrong_squares: OnceCell<Vec<(usize, Square)>>,
}

impl Trial {
    pub fn new(
        dialect: &Dialect,
        profile: &Profile,
        fields: Vec<Field>,
        first_number: u64,
        run: Run,
        sources: &[SourceFile],
    ) -> Self {
        let text = decode(&run.output);
        let byte_order_mark = Mark::of(&run.output);

        let mut matcher = Matcher::new(dialect, &text[..]);
        let expected = answer(dialect, &fields, first_number);
        matcher.expect(&expected).and_then(|()| matcher.finish()).expect("memory can be read");
        let Matcher { agreement, difference, .. } = matcher;

        let hints: Vec<_> = fields.iter().map(Field::hints).collect();
        let crash = Crash::find(&run.errors, sources).filter(|_| run.end != End::SUCCESS);
        let trial = Self {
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
            profile: Profile::of(dialect),
            reading: Reading::default(),
            titles: Vec::new(),
            slips: OnceCell::new(),
            wrong_squares: OnceCell::new(),
        };
        trial.read_through(profile)
    }

    /// The same run, read through `profile`. A right answer is always in the format's own.
    pub fn read_through(mut self, profile: &Profile) -> Self {
        if !self.agreement.passes() {
            self.profile = profile.clone();
        }
        self.reading = self.profile.read(&self.dialect, self.output());
        self.titles = self.find_titles();
        (self.slips, self.wrong_squares) = Default::default();
        self
    }

    pub fn output(&self) -> Output<'_> {
        Output { text: &self.text, answers: &self.hints, ended_well: self.ends_well() }
    }

    /// How its symbols and lines differ from the format's.
    pub fn slips(&self) -> &[(Slip, Spot)] {
        self.slips.get_or_init(|| if self.passes() { Vec::new() } else { slips::find(self) })
    }

    pub fn slip(&self, slip: Slip) -> Option<Spot> {
        self.slips().iter().find(|(own, _)| *own == slip).map(|(_, spot)| spot.clone())
    }

    /// The number of squares in the input.
    pub fn area(&self) -> usize {
        self.fields.iter().map(|field| field.as_slice().len()).sum()
    }

    pub fn is_large(&self) -> bool {
        self.area() >= LARGE_AREA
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

    /// Whether every field has rows that are an answer, and no printout of the input before a crash.
    pub fn has_answered(&self) -> bool {
        self.is_complete() && self.reading.is_answer(self.ends_well())
    }

    /// Whether no other line could be taken for one of the rows that were found.
    pub fn is_certain(&self) -> bool {
        self.reading.blocks.iter().all(|block| block.is_certain)
    }

    /// Whether the output is right as far as it goes, and ends too early.
    pub fn is_right_start(&self) -> bool {
        let has_ended = self.difference.as_ref().is_some_and(|at| at.actual.is_empty());
        has_ended && self.agreement == Agreement::Wrong
    }

    pub fn grids(&self) -> impl Iterator<Item = Grid<'_>> + Clone {
        (0..self.reading.blocks.len()).filter_map(|index| self.grid(index))
    }

    /// The printed squares of all fields.
    pub fn squares(&self) -> impl Iterator<Item = (Grid<'_>, Square)> + Clone {
        self.grids().flat_map(|grid| grid.squares().map(move |square| (grid, square)))
    }

    /// The wrong ones among them. Nearly every cause asks, so they are looked for once.
    pub fn wrong_squares(&self) -> impl Iterator<Item = (Grid<'_>, Square)> {
        let wrong = self.squares().filter(|(_, square)| square.is_wrong());
        let wrong = self
            .wrong_squares
            .get_or_init(|| wrong.map(|(grid, square)| (grid.index, square)).collect());
        wrong.iter().filter_map(|&(index, square)| Some((self.grid(index)?, square)))
    }

    pub fn grid(&self, index: usize) -> Option<Grid<'_>> {
        self.grid_so_far(index).filter(|_| index < self.reading.blocks.len())
    }

    /// The same, also for a field of which a crash has left only the first rows.
    pub fn grid_so_far(&self, index: usize) -> Option<Grid<'_>> {
        let Self { dialect, fields, hints, text, reading, .. } = self;
        let block = reading.all_blocks().nth(index)?;
        Some(Grid { dialect, index, field: &fields[index], hints: &hints[index], block, text })
    }

    pub fn piece(&self, at: usize) -> &Piece {
        &self.reading.pieces[at]
    }

    pub fn text_of(&self, at: usize) -> &[u8] {
        &self.text[self.piece(at).span.clone()]
    }

    /// The pieces that may be rows, whether or not they are those of a field.
    pub fn possible_rows(&self) -> impl Iterator<Item = &Piece> {
        self.reading.pieces.iter().filter(|piece| piece.kind == Kind::Symbols)
    }

    /// Those of `pieces` that are not blank.
    pub fn texts(&self, pieces: Range<usize>) -> impl DoubleEndedIterator<Item = usize> + Clone {
        pieces.filter(|&at| !self.piece(at).is_blank())
    }

    /// Whether a piece has the look of a row of some answer, and not of debug output.
    pub fn looks_like_row(&self, at: usize) -> bool {
        let squares = Profile::of(&self.dialect).squares(&self.dialect, &self.text, self.piece(at));
        squares.len() >= TELLING_WIDTH
            && squares.iter().all(|square| matches!(square, Shown::Mine | Shown::Count(..=8)))
    }

    /// The number in the title of the field at `index`.
    pub fn number(&self, index: usize) -> u64 {
        self.first_number + index as u64
    }

    /// The index of the field that the piece `at` is a row of, or stands before.
    pub fn field_of(&self, at: usize) -> usize {
        self.reading.blocks.iter().take_while(|block| block.pieces.end <= at).count()
    }

    /// The pieces between the rows of the field at `index` and those before.
    ///
    /// For the first field whose rows were not found, and after the last field, that is all the
    /// rest.
    pub fn pieces_before(&self, index: usize) -> Range<usize> {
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
