//! The tests of each part.

use std::ops::Range;

use super::answer::Answer;
use super::baseline::{Baseline, Frame, depth};
use super::{Part, Results, Test};
use crate::board::Field;
use crate::format::Dialect;
use crate::judge::compare::Sample;
use crate::judge::lab::probes::{self, lattice};
use crate::judge::lab::{Case, Lab, cases};
use crate::judge::solution::{End, OwnFiles, Variant};
use crate::words::counted;

/// It has counts up to 8 and mines that touch, and none at its edge.
const CROWD: &str = ".......\n.***.*.\n.*.**..\n.***...\n..*..*.\n.*..**.\n.......";

/// Rows, columns and the first line of mines. Each edge has mines on it and beside it in some.
const EDGE_FIELDS: [(usize, usize, usize); 6] =
    [(7, 7, 0), (5, 8, 1), (7, 4, 2), (1, 5, 0), (5, 1, 0), (1, 1, 0)];

/// Enough for a title with two digits.
const MANY_FIELDS: usize = 12;

/// A side of two digits may be misread, or too much for an array.
const LARGE_SIDE: usize = 10;

pub struct Exam<'a, 'b> {
    lab: &'a mut Lab<'b>,
    dialect: &'b Dialect,
    frame: Frame,
    baseline: Baseline,
    tests: Vec<Test>,
    /// Whether the program ends badly even on the lone mine, so that no other test pays for that.
    always_fails: bool,
    /// The field of the baseline, on which any fault of all fields shows.
    lone_mine: Field,
    /// A field on which that shows.
    unset_variable: Option<Field>,
    /// With whether other fields were in its input.
    wrong_lines: Option<(Field, bool)>,
}

impl<'a, 'b> Exam<'a, 'b> {
    pub fn take(lab: &'a mut Lab<'b>, cases: impl Iterator<Item = Case>) -> Results {
        let dialect = lab.dialect;
        let has_failed = lab.has_failed();
        let side = probes::side(dialect, 6);
        let mut exam = Self {
            lab,
            dialect,
            frame: Frame::Safe,
            baseline: Baseline::right(dialect),
            tests: Vec::new(),
            always_fails: false,
            lone_mine: probes::lone_mine(side, (side / 2, side / 2)),
            unset_variable: None,
            wrong_lines: None,
        };
        let mut ends_badly = false;
        let mut is_always_stopped = false;
        if has_failed {
            let Some(lone) = exam.choose_frame() else { return Results::Unmeasured };
            if exam.baseline.miscounts_all() {
                return if exam.baseline.is_uniform {
                    Results::CountsNothing(exam.lone_mine)
                } else {
                    Results::Unmeasured
                };
            }
            // A crash before the last row is paid for by the parts that it spoils.
            ends_badly = exam.always_fails && lone.is_whole();
            is_always_stopped = lone.end.is_stopped();
            exam.test_counting(&lone);
        }
        exam.test_layout(ends_badly);
        // A program that has to be stopped each time would take too long for more.
        if has_failed && exam.counts_rightly() && !is_always_stopped {
            exam.find_rare_fault(cases);
        }
        let miscounted = exam.baseline.miscounted.len();
        let directions = exam.baseline.directions;
        Results::Tested { tests: exam.tests, miscounted, directions, lone_mine: exam.lone_mine }
    }

    /// Sets the baseline by the frame in which the lone mine is answered best, and gives that answer.
    fn choose_frame(&mut self) -> Option<Answer> {
        let lone = self.lone_mine.clone();
        let mut tried = Vec::new();
        for frame in [Frame::Safe, Frame::Mines] {
            let Some(answer) = self.run(&[frame.around(&lone)]) else { continue };
            let baseline =
                answer.trial.sample(0).and_then(|s| Baseline::read(s, frame.margin(&lone)));
            let Some(baseline) = baseline else { continue };
            let faults =
                (baseline.miscounted.len(), !answer.is_whole(), answer.end != End::SUCCESS);
            tried.push((faults, frame, baseline, answer));
            if faults == (0, false, false) {
                break;
            }
        }
        let (_, frame, baseline, answer) = tried.into_iter().min_by_key(|(faults, ..)| *faults)?;
        self.frame = frame;
        self.lone_mine = frame.around(&lone);
        self.baseline = baseline;
        self.always_fails = answer.end != End::SUCCESS;
        Some(answer)
    }

    fn test_counting(&mut self, lone: &Answer) {
        let crowd = self.run(&[self.frame.around(&CROWD.parse().expect("it is a field"))]);
        let alone: Vec<_> = [lone].into_iter().chain(&crowd).collect();
        for answer in &alone {
            self.test(Part::Inside, answer, 0, self.inside());
        }
        self.test_several(&alone);
        self.test_edges();
        self.test_large();
        if self.baseline.has_count_as_symbol(self.dialect) {
            self.charge(
                Part::Inside,
                "A mine, or a square with none near, is shown as a count.",
                None,
            );
        }
        if let Some(field) = self.unset_variable.clone() {
            self.charge(
                Part::Inside,
                "It does better where unset variables start at 0.",
                Some(&field),
            );
        }
    }

    fn test_edges(&mut self) {
        let mut fields: Vec<_> =
            EDGE_FIELDS.map(|(rows, columns, first)| lattice(rows, columns, (first, first))).into();
        fields.retain(|field| cases::is_valid(self.dialect, std::slice::from_ref(field)));
        // One run does for all, unless one field may spoil the answer to another.
        let may_share = self.has_passed(Part::Several);
        let shared = may_share.then(|| self.run(&fields)).flatten();
        let shared = shared.filter(|answer| answer.is_plain() && answer.end == End::SUCCESS);
        for (index, field) in fields.into_iter().enumerate() {
            if let Some(answer) = &shared {
                self.test(Part::Edges, answer, index, 0..2);
            } else if let Some(answer) = self.run(&[field]) {
                self.test(Part::Edges, &answer, 0, 0..2);
            }
        }
    }

    /// The smaller field gives a share to a program that fails on the largest.
    fn test_large(&mut self) {
        let largest = *self.dialect.sides().end();
        for side in [largest, largest.div_ceil(4)] {
            let (field, depths) = match self.has_passed(Part::Edges) {
                true => (lattice(side, side, (0, 0)), 0..usize::MAX),
                false => (self.framed(side, &lattice(side, side, (0, 0))), self.inside()),
            };
            if let Some(answer) = self.run(&[field]) {
                self.test(Part::Large, &answer, 0, depths);
            }
            if self.has_passed(Part::Large) {
                return;
            }
        }
    }

    /// A field has to get the answer that it gets alone, be that right or wrong.
    fn test_several(&mut self, alone: &[&Answer]) {
        let known: Vec<_> = alone.iter().filter_map(|answer| answer.trial.sample(0)).collect();
        let fields = known.iter().map(|sample| sample.field.clone());
        // Its mines lie just beyond the edge of the next field.
        let side = probes::side(self.dialect, alone[0].trial.fields[0].rows() + 2);
        let full = self.framed(side, &probes::filled(side, side, true));
        let fields: Vec<_> = [full].into_iter().chain(fields.cycle()).take(MANY_FIELDS).collect();
        let Some(answer) = self.run(&fields) else { return };
        let mut squares = Vec::new();
        let mut first_wrong = None;
        for (index, field) in fields.iter().enumerate().skip(1) {
            let alone = known.iter().filter(|sample| sample.field == field);
            let shown = answer.trial.sample(index).map_or(&[][..], |sample| sample.shown);
            let pairs = alone.flat_map(|sample| sample.shown.iter().enumerate());
            squares.extend(pairs.map(|(at, alone)| shown.get(at) == Some(alone)));
            first_wrong = first_wrong.or(squares.contains(&false).then_some(index));
        }
        let index = first_wrong.unwrap_or(0);
        let input = format!(
            "An input of {MANY_FIELDS} fields, the first of them {side} by {side} and full of mines inside, with this as number {},",
            index + 1
        );
        self.record(Part::Several, &answer, &squares, &input, &fields[index]);
    }

    fn test_layout(&mut self, ends_badly: bool) {
        let has_own_symbols = self.baseline.has_own_spelling(self.dialect);
        let uses_files = self.lab.own_files() != OwnFiles::default();
        let faults = [
            has_own_symbols.then_some("The squares have other symbols than the answer's."),
            self.wrong_lines.as_ref().map(|(_, is_among_others)| match is_among_others {
                false => "Titles, empty lines or spacing differ from the answer's.",
                true => "Titles, empty lines or spacing differ from the answer's, in an input that has other fields beside this one.",
            }),
            uses_files
                .then_some("The program uses files in the place of standard input or output.")
                .or(ends_badly.then_some("The program does not end well after its answer.")),
        ];
        let field = self.wrong_lines.clone().map(|(field, _)| field);
        faults
            .into_iter()
            .flatten()
            .for_each(|fault| self.charge(Part::Layout, fault, field.as_ref()));
    }

    /// The judge's cases are tried as well, so that only an accepted solution gets every point.
    fn find_rare_fault(&mut self, cases: impl Iterator<Item = Case>) {
        let has_layout_fault = !self.has_passed(Part::Layout);
        let mut last_resort =
            (Part::Inside, "One run gave a wrong answer, and another did not.", None);
        for case in cases {
            let Some(answer) = self.run(&case.fields).filter(|answer| !answer.passes()) else {
                continue;
            };
            last_resort = (
                Part::Layout,
                "The answer to an input that starts with this field has wrong lines.",
                case.fields.first().cloned(),
            );
            let Some(field) = self.first_spoiled(&answer, has_layout_fault) else { continue };
            let is_right_alone = case.fields.len() > 1
                && self
                    .run(std::slice::from_ref(field))
                    .is_some_and(|alone| self.first_spoiled(&alone, has_layout_fault).is_none());
            let (rows, columns) = (field.rows(), field.columns());
            let is_large = rows.max(columns) >= LARGE_SIDE;
            let (part, place) = match is_large {
                _ if is_right_alone && answer.end != End::TimeLimit => {
                    (Part::Several, " after other fields, though it does alone")
                }
                _ if is_right_alone => (Part::Large, " in a long input"),
                true => (Part::Large, ""),
                false => (Part::Edges, ""),
            };
            return self.charge(
                part,
                &format!("A field of {rows} by {columns} gets no right answer{place}."),
                Some(field),
            );
        }
        if !has_layout_fault {
            self.charge(last_resort.0, last_resort.1, last_resort.2.as_ref());
        }
    }

    /// The first field with a wrong square, or at which the run has failed.
    fn first_spoiled<'c>(&self, answer: &'c Answer, has_layout_fault: bool) -> Option<&'c Field> {
        let Answer { trial, end, .. } = answer;
        let is_wrong = |sample: &Sample<'_>| {
            let mut squares = sample.squares();
            trial.reading.blocks[sample.index].is_certain
                && squares
                    .any(|at| self.baseline.is_right(*sample, at.row, at.column) == Some(false))
        };
        // Odd lines can make the rows of a tiny field unreadable.
        let is_cut_short = (*end != End::SUCCESS && !self.always_fails)
            || (!trial.is_complete() && !has_layout_fault);
        let unanswered = trial.reading.blocks.len().min(trial.fields.len() - 1);
        let index = trial.samples().find(is_wrong).map(|sample| sample.index);
        index.or(is_cut_short.then_some(unanswered)).map(|index| &trial.fields[index])
    }

    fn counts_rightly(&self) -> bool {
        let mut parts = Part::ALL.into_iter().filter(|&part| part != Part::Layout);
        self.baseline.miscounted.is_empty() && parts.all(|part| self.has_passed(part))
    }

    fn has_passed(&self, part: Part) -> bool {
        self.tests.iter().all(|test| test.part != part || test.fault.is_none())
    }

    /// How far from the edge the squares lie that a fault at the edge leaves alone.
    fn inside(&self) -> Range<usize> {
        1 + usize::from(self.frame == Frame::Mines)..usize::MAX
    }

    /// A field of `side` that has the mines of `pattern` only on the inside.
    fn framed(&self, side: usize, pattern: &Field) -> Field {
        Field::from_fn(side, side, |row, column| match depth(pattern, row, column) {
            0 => self.frame == Frame::Mines,
            depth => self.inside().contains(&depth) && pattern[(row, column)],
        })
    }

    /// Tests those squares of the field at `index` that lie at `depths` from its edge.
    fn test(&mut self, part: Part, answer: &Answer, index: usize, depths: Range<usize>) {
        let field = &answer.trial.fields[index];
        let sample = answer.trial.sample(index);
        let (rows, columns) = (field.rows(), field.columns());
        let squares: Vec<_> = (0..rows * columns)
            .map(|at| (at / columns, at % columns))
            .filter(|&(row, column)| depths.contains(&depth(field, row, column)))
            .filter_map(|(row, column)| {
                sample.map_or(Some(false), |sample| self.baseline.is_right(sample, row, column))
            })
            .collect();
        self.record(part, answer, &squares, &format!("A field of {rows} by {columns}"), field);
    }

    /// `squares` says of each one whether it is right.
    fn record(
        &mut self,
        part: Part,
        answer: &Answer,
        squares: &[bool],
        input: &str,
        field: &Field,
    ) {
        let wrong = squares.iter().filter(|&&is_right| !is_right).count();
        let mut share = 1.0 - wrong as f64 / squares.len().max(1) as f64;
        let fault = if answer.end != End::SUCCESS && !self.always_fails {
            share /= 2.0;
            Some(
                if answer.end.is_stopped() { "takes it over a limit" } else { "makes it fail" }
                    .into(),
            )
        } else if !answer.trial.is_complete() {
            Some("gets no answer that can be read whole".into())
        } else {
            (wrong > 0).then(|| {
                format!(
                    "gets {wrong} wrong, of the {} that this part looks at",
                    counted(squares.len(), "square")
                )
            })
        };
        // A lone column is easily taken for other lines, and a lone row may be printed as one.
        let is_clear =
            answer.trial.fields.iter().all(|field| field.rows().min(field.columns()) > 1);
        if fault.is_none() && is_clear && answer.has_wrong_lines() {
            self.wrong_lines.get_or_insert_with(|| (field.clone(), answer.trial.fields.len() > 1));
        }
        let fault = fault.map(|fault| format!("{input} {fault}."));
        self.tests.push(Test { part, share, fault, field: field.clone() });
    }

    /// Records a fault that costs no more than any fault does. With no field, any shows it.
    fn charge(&mut self, part: Part, fault: &str, field: Option<&Field>) {
        let field = field.unwrap_or(&self.lone_mine).clone();
        self.tests.push(Test { part, share: 1.0, fault: Some(fault.into()), field });
    }

    /// The answer to `fields`, if they are a valid input, with zeros in variables that are not set.
    fn run(&mut self, fields: &[Field]) -> Option<Answer> {
        if !cases::is_valid(self.dialect, fields) {
            return None;
        }
        let plain = Answer::new(self.dialect, fields, self.lab.measure(fields, Variant::Plain)?);
        if plain.passes() || plain.end.is_stopped() {
            return Some(plain);
        }
        let Some(zeroed) = self.lab.measure(fields, Variant::Zeroed) else { return Some(plain) };
        let zeroed = Answer::new(self.dialect, fields, zeroed);
        let merit = |answer: &Answer| (answer.passes(), answer.right_squares());
        let is_better = merit(&zeroed) > merit(&plain);
        if is_better && self.unset_variable.is_none() {
            self.unset_variable = fields.first().cloned();
        }
        Some(if is_better { zeroed } else { plain })
    }
}
