//! The fields around the first difference, in bounded memory.

use std::io;

use crate::board::Field;
use crate::format::{BlankLines, Dialect};
use crate::judge::compare::{Crash, Trial};
use crate::judge::profile::Profile;
use crate::judge::solution::{End, Run};
use crate::read::OpenField;
use crate::read::recorder::{Recorder, skip_lines};

/// The most bytes of rows in an excerpt. A field that has more on its own is in none.
const MOST_BYTES: usize = 1 << 20;

/// The most fields in an excerpt, and in the answers that are compared in one step.
const MOST_FIELDS: usize = 3000;
const LARGEST_BATCH: usize = 100_000;

/// How much is kept from before the difference, as evidence of what is right.
const BYTES_BEFORE: usize = 1 << 16;
const FIELDS_BEFORE: usize = 300;

/// A field, and how many lines of the right answer come before its heading and its first row.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub number: u64,
    pub rows: u64,
    columns: usize,
    heading: u64,
    pub first_row: u64,
}

pub struct Excerpt<'a> {
    dialect: &'a Dialect,
    /// Whole fields that follow each other, and their tidy rows. Those of an open field may follow.
    fields: Vec<Entry>,
    rows: Vec<u8>,
    /// The fields that have started since the last comparison.
    batch: Vec<Entry>,
    pub last: Entry,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// No difference has been found, so the excerpt moves along.
    Moving,
    /// The same, but the open field is too large to keep.
    Skipping,
    Growing,
    Full,
}

impl<'a> Excerpt<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        Self {
            dialect,
            fields: Vec::new(),
            rows: Vec::new(),
            batch: Vec::new(),
            last: Entry::default(),
            phase: Phase::Moving,
        }
    }

    #[inline]
    pub fn add(
        &mut self,
        rows: &[u8],
        field: &OpenField,
        is_whole: bool,
        output: &mut Recorder<'_>,
    ) {
        if field.number != self.last.number {
            self.start_field(field);
        }
        self.last.rows = field.read;
        let is_too_much = match self.phase {
            Phase::Moving => {
                field.read.saturating_mul(field.layout.stride as u64) > MOST_BYTES as u64
                    || self.fields.len() > LARGEST_BATCH
            }
            Phase::Growing => {
                self.rows.len() + rows.len() > MOST_BYTES + BYTES_BEFORE
                    || self.fields.len() >= MOST_FIELDS
            }
            Phase::Skipping | Phase::Full => true,
        };
        if !is_too_much {
            self.rows.extend_from_slice(rows);
            if is_whole {
                self.fields.push(self.last);
            }
        } else if matches!(self.phase, Phase::Growing | Phase::Full) {
            self.phase = Phase::Full;
        } else {
            self.phase = Phase::Skipping;
            self.fields.clear();
            self.rows.clear();
            output.keep_from(self.last.first_row + self.last.rows);
        }
    }

    #[inline]
    fn start_field(&mut self, field: &OpenField) {
        if self.phase == Phase::Skipping {
            self.phase = Phase::Moving;
        }
        let has_gap = |place| u64::from(self.dialect.blank_lines == place && field.number > 1);
        if self.batch.len() < LARGEST_BATCH {
            self.batch.push(self.last);
        }
        let heading = self.last.first_row + self.last.rows + has_gap(BlankLines::After);
        let first_row =
            heading + has_gap(BlankLines::Between) + u64::from(self.dialect.title.is_some());
        self.last =
            Entry { number: field.number, rows: 0, columns: field.columns, heading, first_row };
    }

    /// The field whose answer has `line`, of those that are being compared.
    pub fn field_at(&self, line: u64) -> Entry {
        self.batch
            .iter()
            .find(|entry| line < entry.first_row + entry.rows)
            .copied()
            .unwrap_or(self.last)
    }

    pub fn end_batch(&mut self) {
        self.batch.clear();
    }

    /// Moves on when all is right so far. A fault may still lie at the end of the last whole field.
    pub fn move_on(&mut self, output: &mut Recorder<'_>) {
        self.move_up_to(self.fields.last().unwrap_or(&self.last).number, output);
    }

    /// Drops the fields that are far before the one with this `number`, and their output.
    fn move_up_to(&mut self, number: u64, output: &mut Recorder<'_>) {
        let before = &self.fields[..self.fields.partition_point(|entry| entry.number < number)];
        let mut bytes = 0;
        let near = before.iter().rev().take(FIELDS_BEFORE).take_while(|entry| {
            bytes += self.len_of(entry);
            bytes <= BYTES_BEFORE
        });
        let far = &before[..before.len() - near.count()];
        self.rows.drain(..far.iter().map(|entry| self.len_of(entry)).sum::<usize>());
        self.fields.drain(..far.len());
        output.keep_from(self.fields.first().unwrap_or(&self.last).heading);
    }

    /// Stops the excerpt from moving past the field with this `number`.
    pub fn stop_at(&mut self, number: u64, output: &mut Recorder<'_>) {
        self.move_up_to(number, output);
        let has_difference = self.fields.first().unwrap_or(&self.last).number <= number;
        let is_kept = self.phase == Phase::Moving && self.fields.len() <= MOST_FIELDS;
        self.phase = if has_difference && is_kept { Phase::Growing } else { Phase::Full };
        self.fields.truncate(if has_difference { MOST_FIELDS } else { 0 });
    }

    fn len_of(&self, entry: &Entry) -> usize {
        entry.rows as usize * self.dialect.layout(entry.columns).stride
    }

    /// The excerpt as a trial, and how many lines of the output come before it, unless it is empty.
    pub fn trial(&self, output: &mut Recorder<'_>) -> io::Result<Option<(Trial, u64)>> {
        let Some(first) = self.fields.first() else { return Ok(None) };
        let mut rest = &self.rows[..];
        let field = |entry: &Entry| {
            let text = rest.split_off(..self.len_of(entry)).unwrap_or_default();
            let layout = self.dialect.layout(entry.columns);
            Field::from_fn(entry.rows as usize, entry.columns, |row, column| {
                layout.is_mine(text, row, column)
            })
        };
        let fields = self.fields.iter().map(field).collect();

        let wanted = 4 * (self.rows.len() - rest.len()) + 64 * self.fields.len() + BYTES_BEFORE;
        let mut text = output.text(wanted)?;
        let mut end = End::SUCCESS;
        let mut errors = Vec::new();
        if let Some(start) = Crash::pasted_in(&text) {
            errors = text.split_off(start);
            // Only a shell's word on a segmentation fault has no reason in it.
            end = Crash::find(&errors, &[]).map_or(End::SEGMENTATION_FAULT, |_| End::Exit(1));
        } else if self.is_cut() {
            // It is read as the output of a program that was stopped before these fields ended.
            let rows: u64 = self.fields.iter().map(|entry| entry.rows).sum();
            text.truncate(skip_lines(&text, &mut (first.first_row - first.heading + rows)));
            end = End::OutputLimit;
        }
        let run = Run::new(text, end).errors(errors);
        let usual = Profile::of(self.dialect);
        let mut trial = Trial::new(self.dialect, &usual, fields, first.number, run, &[]);
        if !trial.is_right_start() || trial.fields.len() == 1 {
            let profile = Profile::fit(self.dialect, &[trial.output()]);
            trial = trial.read_through(&profile);
        }
        trial.byte_order_mark = output.byte_order_mark();
        Ok(Some((trial, first.heading)))
    }

    /// Whether more fields follow.
    pub fn is_cut(&self) -> bool {
        self.phase == Phase::Full
    }
}
