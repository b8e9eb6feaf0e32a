//! The tests of each part.

use std::ops::Range;
use std::rc::Rc;

use super::baseline::Baseline;
use super::{Part, Results, Test};
use crate::board::Field;
use crate::judge::compare::{Grid, Slip, Trial, depth};
use crate::judge::lab::probes::{self, lattice};
use crate::judge::lab::{Case, Lab, cases};
use crate::judge::profile::TELLING_WIDTH;
use crate::judge::solution::End;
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
    baseline: Baseline,
    /// The field of the baseline, on which any fault of all fields shows.
    lone_mine: Field,
    /// Whether fields get a frame of mines, for a program that crashes on safe squares at the edge.
    /// Without it they have no mine there, for one that crashes on those.
    has_frame: bool,
    /// Whether the program ends badly even on the lone mine, so that no other test pays for that.
    always_fails: bool,
    tests: Vec<Test>,
}

impl<'a, 'b> Exam<'a, 'b> {
    pub fn take(
        lab: &'a mut Lab<'b>,
        cases: impl Iterator<Item = Case> + Clone,
        uses_files: bool,
    ) -> Results {
        let lone_mine = probes::centred(lab.dialect);
        let mut exam = Self {
            lab,
            baseline: Baseline::default(),
            lone_mine,
            has_frame: false,
            always_fails: false,
            tests: Vec::new(),
        };
        if !exam.lab.is_profiled && exam.lab.unset.is_none() {
            exam.test_layout(uses_files, false);
            return exam.results();
        }
        let Some(lone) = exam.measure_baseline() else { return Results::Unmeasured };
        let Baseline { directions, miscounted, is_uniform, .. } = exam.baseline;
        if directions > 0 && is_uniform {
            return Results::CountsNothing(exam.lone_mine);
        } else if (directions > 0 && miscounted == directions) || exam.is_noise() {
            return Results::Unmeasured;
        }
        // A crash before the last row is paid for by the parts that it spoils.
        exam.test_layout(uses_files, exam.always_fails && lone.is_complete());
        // A program that has to be stopped each time would take too long for all cases.
        let cases = cases.take(if lone.run.end.is_stopped() { 0 } else { usize::MAX });
        let is_faultless = exam.baseline.wrong_squares() == 0
            && !lone.run.end.is_stopped()
            && cases.clone().all(|case| {
                exam.answer(&case.fields).is_some_and(|trial| exam.has_right_squares(&trial))
            });
        if !is_faultless {
            exam.test_counting(&lone);
        }
        exam.charge_general_faults();
        if !is_faultless && exam.counts_rightly() {
            exam.find_rare_fault(cases);
        }
        exam.charge_any_fault();
        exam.results()
    }

    fn results(self) -> Results {
        let Baseline { miscounted, directions, .. } = self.baseline;
        Results::Tested { tests: self.tests, miscounted, directions, lone_mine: self.lone_mine }
    }

    /// Sets the baseline by the lone mine, with a frame or without, and gives the better answer.
    fn measure_baseline(&mut self) -> Option<Rc<Trial>> {
        let margin = usize::from(self.lone_mine.rows() > 4);
        let mut tried = Vec::new();
        for (has_frame, field) in
            [(false, self.lone_mine.clone()), (true, probes::in_mines(&self.lone_mine))]
        {
            let Some(trial) = self.answer(&[field]) else { continue };
            let read = |grid| Baseline::read(grid, margin + usize::from(has_frame));
            let Some(baseline) = trial.grid_so_far(0).and_then(read) else { continue };
            let faults = (!trial.is_complete(), baseline.wrong_squares(), !trial.ends_well());
            tried.push((faults, has_frame, baseline, trial));
            if faults == (false, 0, false) {
                break;
            }
        }
        let trial;
        (_, self.has_frame, self.baseline, trial) =
            tried.into_iter().min_by_key(|(faults, ..)| *faults)?;
        self.lone_mine = trial.fields[0].clone();
        self.always_fails = !trial.ends_well();
        Some(trial)
    }

    /// Whether counts far from the lone mine are wrong, and so are those of a field with no mine.
    fn is_noise(&mut self) -> bool {
        let empty = probes::filled(self.lone_mine.rows(), self.lone_mine.columns(), false);
        self.baseline.reaches_far()
            && !self.answer(&[empty]).is_some_and(|trial| self.has_right_squares(&trial))
    }

    fn test_counting(&mut self, lone: &Rc<Trial>) {
        let crowd: Field = CROWD.parse().expect("it is a field");
        let crowd = self.answer(&[if self.has_frame { probes::in_mines(&crowd) } else { crowd }]);
        let alone: Vec<_> = [Rc::clone(lone)].into_iter().chain(crowd).collect();
        for trial in &alone {
            self.test(Part::Inside, trial, 0, self.inside());
        }
        // A count that is not reset may run on into the next field.
        if !self.baseline.reaches_far() {
            self.test_several(&alone);
        }
        self.test_edges();
        self.test_large();
    }

    fn charge_general_faults(&mut self) {
        if self.baseline.reaches_far() {
            let fault = "A lone mine changes the counts of squares that do not touch it. The other parts leave such squares out.";
            self.tests.retain(|test| test.part != Part::Inside);
            self.charge(Part::Inside, fault, None).share = 0.0;
        }
        if let Some(fault) = self.baseline.fault() {
            self.charge(Part::Inside, fault, None);
        }
        if let Some([trial, _]) = self.lab.unset.clone() {
            let fault = "The answer depends on a variable that was never set.";
            self.charge(Part::Inside, fault, trial.fields.first());
        }
    }

    fn test_edges(&mut self) {
        let mut fields: Vec<_> =
            EDGE_FIELDS.map(|(rows, columns, first)| lattice(rows, columns, (first, first))).into();
        fields.retain(|field| cases::is_valid(self.lab.dialect, std::slice::from_ref(field)));
        // One run does for all, unless one field may spoil the answer to another.
        let may_share = self.has_passed(Part::Several) && !self.baseline.reaches_far();
        let shared = may_share
            .then(|| self.answer(&fields))
            .flatten()
            .filter(|trial| trial.is_complete() && trial.is_certain() && self.ends_as_usual(trial));
        for (index, field) in fields.into_iter().enumerate() {
            if let Some(trial) = &shared {
                self.test(Part::Edges, trial, index, 0..2);
            } else if let Some(trial) = self.answer(&[field]) {
                self.test(Part::Edges, &trial, 0, 0..2);
            }
        }
    }

    /// The smaller field gives a share to a program that fails on the largest.
    fn test_large(&mut self) {
        let largest = *self.lab.dialect.sides().end();
        for side in [largest, largest.div_ceil(4)] {
            let (field, depths) = match self.has_passed(Part::Edges) {
                true => (lattice(side, side, (0, 0)), 0..usize::MAX),
                false => (self.framed(side, &lattice(side, side, (0, 0))), self.inside()),
            };
            if let Some(trial) = self.answer(&[field]) {
                self.test(Part::Large, &trial, 0, depths);
            }
            if self.has_passed(Part::Large) {
                return;
            }
        }
    }

    /// A field has to get the answer that it gets alone, be that right or wrong.
    fn test_several(&mut self, alone: &[Rc<Trial>]) {
        let known: Vec<_> = alone.iter().filter_map(|trial| trial.grid_so_far(0)).collect();
        // Its mines lie just beyond the edge of the next field.
        let side = probes::side(self.lab.dialect, self.lone_mine.rows() + 2);
        let full = self.framed(side, &probes::filled(side, side, true));
        let others = known.iter().cycle().take(MANY_FIELDS - 1);
        let fields: Vec<_> =
            [full].into_iter().chain(others.clone().map(|grid| grid.field.clone())).collect();
        let Some(trial) = self.answer(&fields) else { return };
        let mut squares = Vec::new();
        let mut first_wrong = None;
        for (index, alone) in (1..).zip(others) {
            let shown = trial.grid(index).map_or(&[][..], |grid| &grid.block.squares);
            let pairs = alone.block.squares.iter().enumerate();
            squares.extend(pairs.map(|(at, alone)| shown.get(at) == Some(alone)));
            first_wrong = first_wrong.or(squares.contains(&false).then_some(index));
        }
        let index = first_wrong.unwrap_or(0);
        let input = format!(
            "An input of {MANY_FIELDS} fields, the first of them {side} by {side}, with this as number {},",
            index + 1
        );
        self.record(Part::Several, &trial, index, &squares, &input);
    }

    /// Three things each cost points once: wrong symbols, wrong lines, and files or a bad end.
    fn test_layout(&mut self, uses_files: bool, ends_badly: bool) {
        let probes = self.lab.probes.clone();
        let slips = || {
            probes.iter().flat_map(|probe| {
                probe.slips().iter().map(move |(slip, spot)| (probe, *slip, spot))
            })
        };
        let is_symbol = |slip| {
            matches!(
                slip,
                Slip::MineSymbol | Slip::DotForZero | Slip::CharacterCode | Slip::OtherSymbol
            )
        };
        // Missing squares are paid for at the edges, and a title for `0 0` with the crash behind it.
        let is_paid = |slip| {
            matches!(slip, Slip::CellsDropped | Slip::Shifted)
                || (slip == Slip::TitleForZeros && ends_badly)
        };
        let symbols = slips().find(|&(_, slip, _)| is_symbol(slip));
        let lines = slips().find(|&(_, slip, _)| !is_symbol(slip) && !is_paid(slip));
        for (probe, _, spot) in symbols.into_iter().chain(lines) {
            self.charge(Part::Layout, &spot.description, probe.fields.get(spot.field));
        }
        if uses_files {
            self.charge(
                Part::Layout,
                "The program uses files in the place of standard input or output.",
                None,
            );
        } else if ends_badly {
            self.charge(Part::Layout, "The program does not end well after its answer.", None);
        }
    }

    /// The judge's cases are tried as well, so that a fault which the tests miss is paid for.
    fn find_rare_fault(&mut self, cases: impl Iterator<Item = Case>) {
        for case in cases {
            // Too much output comes from a fault of layout, if there is one.
            let is_paid = !self.has_passed(Part::Layout);
            let trial = self.answer(&case.fields);
            let Some(trial) = trial.filter(|trial| !is_paid || trial.run.end != End::OutputLimit)
            else {
                continue;
            };
            let Some(field) = self.first_spoiled(&trial) else { continue };
            let alone = self.answer(std::slice::from_ref(field));
            let is_right_alone = alone.is_some_and(|alone| self.first_spoiled(&alone).is_none());
            let (rows, columns) = (field.rows(), field.columns());
            let (part, place) = match is_right_alone {
                true if trial.run.end.is_stopped() => (Part::Large, " in a long input"),
                true => (Part::Several, " after other fields, though it does alone"),
                false if rows.max(columns) >= LARGE_SIDE => (Part::Large, ""),
                false => (Part::Edges, ""),
            };
            let fault = format!("A field of {rows} by {columns} gets no right answer{place}.");
            self.charge(part, &fault, Some(field));
            return;
        }
    }

    /// Only an accepted solution gets every point.
    fn charge_any_fault(&mut self) {
        let failure = self.lab.remembered().iter().find(|trial| !trial.passes()).cloned();
        if let Some(trial) =
            failure.filter(|_| self.counts_rightly() && self.has_passed(Part::Layout))
        {
            let fault = "The answer to an input that starts with this field has wrong lines.";
            self.charge(Part::Layout, fault, trial.fields.first());
        }
    }

    fn has_right_squares(&self, trial: &Trial) -> bool {
        let is_whole = |grid: Grid<'_>| grid.block.tally.squares == grid.block.squares.len();
        trial.is_complete() && trial.grids().all(is_whole) && self.first_spoiled(trial).is_none()
    }

    /// The first field with a wrong square, or at which the run has failed.
    fn first_spoiled<'c>(&self, trial: &'c Trial) -> Option<&'c Field> {
        let is_wrong = |grid: &Grid<'_>| {
            let mut squares = grid.squares();
            grid.block.is_certain
                && squares.any(|at| self.baseline.is_right(*grid, at.row, at.column) == Some(false))
        };
        let unanswered = trial.fields.get(trial.reading.blocks.len());
        // Odd lines can make the rows of a narrow field unreadable.
        let is_lost = |field: &&Field| {
            self.has_passed(Part::Layout)
                || (field.columns() >= TELLING_WIDTH && !trial.reading.is_ambiguous)
        };
        let crashed = unanswered.or(trial.fields.last()).filter(|_| !self.ends_as_usual(trial));
        trial
            .grids()
            .find(is_wrong)
            .map(|grid| grid.field)
            .or(crashed)
            .or(unanswered.filter(is_lost))
    }

    fn ends_as_usual(&self, trial: &Trial) -> bool {
        trial.ends_well() || self.always_fails
    }

    fn counts_rightly(&self) -> bool {
        let mut parts = Part::ALL.into_iter().filter(|&part| part != Part::Layout);
        self.baseline.miscounted == 0 && parts.all(|part| self.has_passed(part))
    }

    fn has_passed(&self, part: Part) -> bool {
        self.tests.iter().all(|test| test.part != part || test.fault.is_none())
    }

    /// How far from the edge the squares lie that a fault at the edge leaves alone.
    fn inside(&self) -> Range<usize> {
        1 + usize::from(self.has_frame)..usize::MAX
    }

    /// A field of `side` that has the mines of `pattern` only on the inside.
    fn framed(&self, side: usize, pattern: &Field) -> Field {
        Field::from_fn(side, side, |row, column| match depth(pattern, row, column) {
            0 => self.has_frame,
            depth => self.inside().contains(&depth) && pattern[(row, column)],
        })
    }

    /// Tests those squares of the field at `index` that lie at `depths` from its edge.
    fn test(&mut self, part: Part, trial: &Trial, index: usize, depths: Range<usize>) {
        let field = &trial.fields[index];
        let grid = trial.grid_so_far(index);
        let (rows, columns) = (field.rows(), field.columns());
        let squares: Vec<_> = (0..rows * columns)
            .map(|at| (at / columns, at % columns))
            .filter(|&(row, column)| depths.contains(&depth(field, row, column)))
            .filter_map(|(row, column)| {
                grid.map_or(Some(false), |grid| self.baseline.is_right(grid, row, column))
            })
            .collect();
        self.record(part, trial, index, &squares, &format!("A field of {rows} by {columns}"));
    }

    /// `squares` says of each one whether it is right. A fault shows in the field at `index`.
    fn record(&mut self, part: Part, trial: &Trial, index: usize, squares: &[bool], input: &str) {
        let wrong = squares.iter().filter(|&&is_right| !is_right).count();
        let mut share = 1.0 - wrong as f64 / squares.len().max(1) as f64;
        let fault = if !self.ends_as_usual(trial) {
            share /= 2.0;
            Some(
                if trial.run.end.is_stopped() { "takes it over a limit" } else { "makes it fail" }
                    .into(),
            )
        } else if trial.grid_so_far(index).is_none() {
            Some("gets no answer that can be read".into())
        } else {
            let all = counted(squares.len(), "square");
            (wrong > 0).then(|| format!("gets {wrong} wrong, of the {all} that this part looks at"))
        };
        let fault = fault.map(|fault| format!("{input} {fault}."));
        self.tests.push(Test { part, share, fault, field: trial.fields[index].clone() });
    }

    /// Records a fault at the least cost. With no `field`, the lone mine is its example.
    fn charge(&mut self, part: Part, fault: &str, field: Option<&Field>) -> &mut Test {
        let field = field.unwrap_or(&self.lone_mine).clone();
        self.tests.push(Test { part, share: 1.0, fault: Some(fault.into()), field });
        self.tests.last_mut().expect("it has just been added")
    }

    /// Runs `fields`. If a mine spoils squares far from it, each field keeps only its last mine.
    fn answer(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        if !self.baseline.reaches_far() {
            return self.lab.measure(fields);
        }
        let thinned = |field: &Field| {
            let last = field.mines().last();
            Field::from_fn(field.rows(), field.columns(), |row, column| Some((row, column)) == last)
        };
        self.lab.measure(&fields.iter().map(thinned).collect::<Vec<_>>())
    }
}
