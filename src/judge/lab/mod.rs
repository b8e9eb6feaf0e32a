//! Runs the program on demand, remembers each run, and keeps the number of runs within bounds.

pub(super) mod cases;
pub(super) mod probes;
mod shrink;

use std::rc::Rc;
use std::time::Duration;

pub use self::cases::Case;
use super::compare::{self, Trial, Window};
use super::solution::{End, Limits, Run};
use crate::board::Field;
use crate::format::Dialect;

/// Experiments stop at this many runs. That leaves room for the cases and the repeats.
const EXPERIMENT_BUDGET: u32 = 85;

/// A wrong program gets no more cases after this many runs.
const CASE_BUDGET: u32 = 105;

/// No format has more cases than this, unless more random ones are asked for.
const USUAL_CASES: u32 = 21;

/// Experiments also stop after this many runs that used up the time limit.
const TIMEOUT_BUDGET: u32 = 7;

/// No program needs the time limit for an input of this many bytes, unless it hangs.
const SMALL_INPUT: usize = 300;

#[derive(Clone, Copy, Debug)]
pub(super) enum Variant {
    Plain,
    Sanitized,
}

/// Gives `None` where no run is to be had.
type RunFn<'a> = &'a mut dyn FnMut(&[u8], Limits, Variant) -> Option<Run>;

pub(super) struct Lab<'a> {
    pub dialect: &'a Dialect,
    pub time_limit: Duration,
    runner: RunFn<'a>,
    remembered: Vec<Rc<Trial>>,
    pub runs: u32,
    /// The runs that do not count against the budgets.
    free_runs: u32,
    timeouts: u32,
    /// The length of the shortest input that has run out of time twice.
    slow_from: usize,
    pub had_slow_start: bool,
    /// Two different results for one input, the failing one first.
    pub contradiction: Option<[Rc<Trial>; 2]>,
}

impl<'a> Lab<'a> {
    pub fn new(dialect: &'a Dialect, time_limit: Duration, runner: RunFn<'a>) -> Self {
        let (remembered, runs, free_runs, timeouts, had_slow_start, contradiction) =
            Default::default();
        let slow_from = usize::MAX;
        Self {
            dialect,
            time_limit,
            runner,
            remembered,
            runs,
            free_runs,
            timeouts,
            slow_from,
            had_slow_start,
            contradiction,
        }
    }

    /// An experiment. There is none if `fields` are no valid input, or the budget is spent.
    pub fn run(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        let has_budget =
            self.runs < self.free_runs + EXPERIMENT_BUDGET && self.timeouts < TIMEOUT_BUDGET;
        if !has_budget || self.contradiction.is_some() || !cases::is_valid(self.dialect, fields) {
            return self.recall(fields);
        }
        let trial = self.run_case(fields)?;
        self.remember(&trial);
        Some(trial)
    }

    /// However many cases have passed so far, the first failure gets its experiments.
    pub fn renew_budget(&mut self) {
        self.free_runs = self.runs.saturating_sub(USUAL_CASES);
    }

    /// Whether one more case may be run on a program that is known to be wrong.
    pub fn has_runs_left(&self) -> bool {
        self.runs < self.free_runs + CASE_BUDGET
    }

    pub fn run_alone(&mut self, field: &Field) -> Option<Rc<Trial>> {
        self.run(std::slice::from_ref(field))
    }

    /// A run that the verdict depends on, so that the budget does not apply.
    pub fn run_case(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        if let Some(trial) = self.recall(fields) {
            return Some(trial);
        }
        let mut trial = self.run_anew(fields)?;
        let len = compare::input(self.dialect, fields).len();
        if trial.run.end == End::TimeLimit && len < self.slow_from {
            trial = self.run_anew(fields)?;
            match trial.run.end {
                End::TimeLimit => self.slow_from = if len <= SMALL_INPUT { 0 } else { len },
                _ => self.had_slow_start = true,
            }
        }
        // Random cases may be very many, and a passing one is seldom needed again.
        if !trial.passes() || self.remembered.len() < 40 {
            self.remember(&trial);
        }
        Some(trial)
    }

    /// The trials that answer each of `fields` as if it were alone: in one run where that is safe.
    pub fn run_each(&mut self, fields: &[Field]) -> Vec<Rc<Trial>> {
        // The first field comes again at the end, to show whether earlier fields leave traces.
        let together = self.run(&[fields, &fields[..fields.len().min(1)]].concat());
        let is_clean = |trial: &Rc<Trial>| {
            let shown = |index| trial.sample(index).map(|sample| sample.shown);
            trial.is_complete() && shown(0) == shown(fields.len())
        };
        match together.filter(is_clean) {
            Some(trial) => vec![trial],
            None => fields.iter().filter_map(|field| self.run_alone(field)).collect(),
        }
    }

    /// Runs an input again, and notes it if the result is another.
    pub fn repeat(&mut self, trial: &Rc<Trial>) {
        // A timeout has been repeated when it first came.
        if trial.run.end == End::TimeLimit || self.contradiction.is_some() {
            return;
        }
        let Some(again) = self.run_anew(&trial.fields) else { return };
        let is_same = match (trial.run.end, again.run.end) {
            (_, End::TimeLimit) => true,
            (first, second) if first.is_stopped() => second.is_stopped(),
            (first, second) => first == second && trial.run.output == again.run.output,
        };
        let is_harmless = trial.passes() && again.passes();
        if !is_same && !is_harmless {
            let pair = [Rc::clone(trial), again];
            self.contradiction =
                Some(if trial.passes() { [Rc::clone(&pair[1]), Rc::clone(trial)] } else { pair });
        }
    }

    /// Repeats the latest small runs that passed, and those that failed, `count` of each.
    pub fn repeat_latest(&mut self, count: usize) {
        for passes in [false, true] {
            let is_cheap =
                |trial: &&Rc<Trial>| !trial.run.end.is_stopped() && trial.text.len() < 4096;
            let latest = self
                .remembered
                .iter()
                .rev()
                .filter(is_cheap)
                .filter(|trial| trial.passes() == passes);
            for trial in latest.take(count).cloned().collect::<Vec<_>>() {
                self.repeat(&trial);
            }
        }
    }

    /// Runs the program on another format's input, where it is given less time.
    pub fn run_as(&mut self, dialect: &Dialect, fields: &[Field], time: Duration) -> Option<Trial> {
        let input = compare::input(dialect, fields);
        let run =
            match self.recall(fields).filter(|_| input == compare::input(self.dialect, fields)) {
                Some(trial) => trial.run.clone(),
                None if self.runs < self.free_runs + EXPERIMENT_BUDGET => {
                    self.start(&input, time.min(self.time_limit), Variant::Plain)?
                }
                None => return None,
            };
        Some(Trial::new(dialect, fields.to_vec(), run, Window::default()))
    }

    pub fn run_with_crlf(&mut self, fields: &[Field]) -> Option<Trial> {
        let input =
            String::from_utf8_lossy(&compare::input(self.dialect, fields)).replace('\n', "\r\n");
        let run = self.start(input.as_bytes(), self.time_limit, Variant::Plain)?;
        Some(Trial::new(self.dialect, fields.to_vec(), run, Window::default()))
    }

    pub fn run_sanitized(&mut self, fields: &[Field]) -> Option<Run> {
        self.start(&compare::input(self.dialect, fields), self.time_limit, Variant::Sanitized)
    }

    fn run_anew(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        let run =
            self.start(&compare::input(self.dialect, fields), self.time_limit, Variant::Plain)?;
        self.timeouts += u32::from(run.end == End::TimeLimit);
        Some(Rc::new(Trial::new(self.dialect, fields.to_vec(), run, Window::default())))
    }

    fn start(&mut self, input: &[u8], time: Duration, build: Variant) -> Option<Run> {
        let mut run =
            (self.runner)(input, Limits { time, output: (2 << 20) + 16 * input.len() }, build)?;
        self.runs += u32::from(run.end != End::CompileError);
        if run.end.is_stopped() {
            // The rest of a flood says nothing new.
            run.output.truncate(4096 + 4 * input.len());
        }
        Some(run)
    }

    fn recall(&self, fields: &[Field]) -> Option<Rc<Trial>> {
        self.remembered.iter().find(|trial| trial.fields == fields).cloned()
    }

    fn remember(&mut self, trial: &Rc<Trial>) {
        if !self.remembered.iter().any(|known| Rc::ptr_eq(known, trial)) {
            self.remembered.push(Rc::clone(trial));
        }
    }
}
