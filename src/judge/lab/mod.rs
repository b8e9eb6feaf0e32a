//! Runs the program on demand, remembers each run, and keeps the number of runs within bounds.

pub(super) mod cases;
pub(super) mod probes;
mod profiling;
mod repeat;
mod shrink;

use std::rc::Rc;
use std::time::Duration;

pub use self::cases::Case;
use super::compare::{self, Crash, Trial};
use super::profile::Profile;
use super::solution::{End, Limits, Run, SourceFile, Subject, Variant};
use crate::board::Field;
use crate::format::Dialect;

/// Experiments stop at this many runs. That leaves room for the cases and the repeats.
const EXPERIMENT_BUDGET: u32 = 85;

/// A wrong program gets no more cases after this many runs.
const CASE_BUDGET: u32 = 102;

/// No format has more cases than this, unless more random ones are asked for.
const USUAL_CASES: u32 = 21;

/// Random cases may be very many, and passing ones beyond this number are forgotten.
const MOST_REMEMBERED: usize = 200;

/// Once a program has hung, an experiment gets only this long. After so many of them have used
/// that up too, there are no more.
const SHORT_TIME: Duration = Duration::from_millis(200);
const MOST_SHORT_HANGS: u32 = 2;

/// Once a program has hung, a small input for the marks gets the time limit divided by this.
const MARKING_DIVISOR: u32 = 4;

/// A limit that is cut short still allows for a start that is this many times slower than the best.
const START_UP_FACTOR: u32 = 3;

/// No program needs the time limit for an input of this many bytes, unless it hangs.
const SMALL_INPUT: usize = 300;

pub(super) struct Lab<'a> {
    pub dialect: &'a Dialect,
    pub sources: Vec<SourceFile>,
    /// How every output is read. It is the format's own until a run fails.
    pub profile: Profile,
    /// The runs that the profile was fitted to. They show the program's titles and lines.
    pub probes: Vec<Rc<Trial>>,
    /// Whether a run has been wrong, so that there is a profile.
    pub is_profiled: bool,
    /// There is none for an output that is already written.
    subject: Option<Subject<'a>>,
    time_limit: Duration,
    /// The build that is judged.
    pub variant: Variant,
    remembered: Vec<Rc<Trial>>,
    /// Runs of inputs that are not valid, and runs of other builds.
    side_runs: Vec<(Vec<u8>, Variant, Run)>,
    pub runs: u32,
    /// The runs that do not count against the budgets.
    free_runs: Option<u32>,
    /// Whether two runs have used up the time limit.
    pub has_hung: bool,
    short_hangs: u32,
    pub had_slow_start: bool,
    /// Whether a run could not be made, so that there will be no report.
    pub is_abandoned: bool,
    /// The first and the second run of each input that was run twice.
    pub repeats: Vec<[Rc<Trial>; 2]>,
    /// A run whose result came from a variable that was never set, and the same with zeros in those.
    pub unset: Option<[Rc<Trial>; 2]>,
}

impl<'a> Lab<'a> {
    pub fn new(
        dialect: &'a Dialect,
        time_limit: Duration,
        subject: Option<Subject<'a>>,
        sources: Vec<SourceFile>,
    ) -> Self {
        Self {
            dialect,
            sources,
            profile: Profile::of(dialect),
            probes: Vec::new(),
            is_profiled: false,
            subject,
            time_limit,
            variant: Variant::Plain,
            remembered: Vec::new(),
            side_runs: Vec::new(),
            runs: 0,
            free_runs: None,
            has_hung: false,
            short_hangs: 0,
            had_slow_start: false,
            is_abandoned: false,
            repeats: Vec::new(),
            unset: None,
        }
    }

    /// Whether there is a program, and not just its output.
    pub fn has_program(&self) -> bool {
        self.subject.is_some()
    }

    pub fn remembered(&self) -> &[Rc<Trial>] {
        &self.remembered
    }

    /// An experiment. It is not run if `fields` are no valid input, or the budget is spent.
    pub fn run(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        let recalled = self.recall(fields);
        let can_experiment =
            self.is_within(EXPERIMENT_BUDGET) && self.short_hangs < MOST_SHORT_HANGS;
        if recalled.is_some() || !can_experiment || !cases::is_valid(self.dialect, fields) {
            return recalled;
        }
        if !self.has_hung {
            return self.run_case(fields);
        }
        let trial = self.run_anew(fields, self.short_limit())?;
        if trial.run.end == End::TimeLimit {
            // With so little time, that proves nothing.
            self.short_hangs += 1;
            return None;
        }
        self.remember(&trial);
        Some(trial)
    }

    pub fn run_alone(&mut self, field: &Field) -> Option<Rc<Trial>> {
        self.run(std::slice::from_ref(field))
    }

    /// The trials that answer each of `fields` as if it were alone: in one run where that is safe.
    pub fn run_each(&mut self, fields: &[Field]) -> Vec<Rc<Trial>> {
        if let Some(together) = self.run(fields).filter(|trial| trial.is_complete())
            && let Some(last) = self.run(&fields[fields.len() - 1..])
            && last.reading.blocks.first().map(|block| &block.squares)
                == together.reading.blocks.last().map(|block| &block.squares)
        {
            return vec![together];
        }
        fields.iter().filter_map(|field| self.run_alone(field)).collect()
    }

    /// A run that the verdict depends on, so that the budget does not apply.
    pub fn run_case(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        if let Some(trial) = self.recall(fields) {
            return Some(trial);
        }
        let mut trial = self.run_anew(fields, self.time_limit)?;
        if trial.run.end == End::TimeLimit && !self.has_hung {
            // A hang has to show twice. Fields behind `0 0` also test whether it reads on.
            self.has_hung = self.run_past_end(fields).is_some_and(|run| run.end == End::TimeLimit);
            if !self.has_hung {
                trial = self.run_anew(fields, self.time_limit)?;
                self.has_hung = trial.run.end == End::TimeLimit;
                self.had_slow_start |= !self.has_hung;
            }
        }
        self.remember(&trial);
        Some(trial)
    }

    /// A run for the marks. No budget applies, so it does not depend on the experiments before it.
    pub fn measure(&mut self, fields: &[Field]) -> Option<Rc<Trial>> {
        let recalled = self.recall(fields);
        if recalled.is_some() || !cases::is_valid(self.dialect, fields) {
            return recalled;
        }
        let short = self.limit_cut_to(self.time_limit / MARKING_DIVISOR);
        let is_likely_to_hang =
            self.has_hung && compare::input(self.dialect, fields).len() <= SMALL_INPUT;
        let trial =
            self.run_anew(fields, if is_likely_to_hang { short } else { self.time_limit })?;
        self.remember(&trial);
        Some(trial)
    }

    /// Runs a small input with many more fields behind its `0 0`.
    pub fn run_past_end(&mut self, fields: &[Field]) -> Option<Run> {
        let input = compare::input(self.dialect, fields);
        if !self.dialect.is_terminated() || input.len() > SMALL_INPUT {
            return None;
        }
        self.run_text(
            &[input, compare::input(self.dialect, &probes::long_input(self.dialect))].concat(),
        )
    }

    /// Runs an input that is not valid in the judged format.
    pub fn run_text(&mut self, input: &[u8]) -> Option<Run> {
        let time = if self.has_hung { self.short_limit() } else { self.time_limit };
        self.run_aside(input, time, self.variant)
    }

    /// Runs an input that the program may never finish, and reads the output in `dialect`.
    pub fn run_as(&mut self, dialect: &Dialect, fields: &[Field]) -> Option<Trial> {
        let input = compare::input(dialect, fields);
        let run =
            match self.recall(fields).filter(|_| input == compare::input(self.dialect, fields)) {
                Some(trial) => trial.run.clone(),
                None => self.run_aside(&input, self.short_limit(), self.variant)?,
            };
        Some(Trial::new(dialect, &Profile::of(dialect), fields.to_vec(), 1, run, &self.sources))
    }

    /// What a build with memory checks says of `fields`, if it finds an error.
    pub fn memory_error(&mut self, fields: &[Field]) -> Option<(Crash, Vec<u8>)> {
        let input = compare::input(self.dialect, fields);
        let errors = self.run_aside(&input, self.time_limit, Variant::Sanitized)?.errors;
        Some((Crash::of_checks(&errors, &self.sources)?, errors))
    }

    /// Whether the checks find the same error as for `fields` on an input that the program survives.
    pub fn is_harmless_elsewhere(&mut self, fields: &[Field]) -> bool {
        let survived = self.remembered.iter().find(|trial| trial.ends_well()).cloned();
        let harmless = survived.and_then(|trial| self.memory_error(&trial.fields));
        harmless.zip(self.memory_error(fields)).is_some_and(|((a, _), (b, _))| a.is_like(&b))
    }

    /// However many cases have passed so far, the first failure gets its experiments.
    pub fn start_budget(&mut self) {
        self.free_runs.get_or_insert(self.runs.saturating_sub(USUAL_CASES));
    }

    /// Whether one more run that is no experiment may be made.
    pub fn has_runs_left(&self) -> bool {
        self.is_within(CASE_BUDGET)
    }

    fn is_within(&self, budget: u32) -> bool {
        self.free_runs.is_none_or(|free| self.runs < free + budget)
    }

    /// The time of the quickest run so far.
    pub fn start_up(&self) -> Duration {
        let ended = self.remembered.iter().filter(|trial| !trial.run.end.is_stopped());
        ended.map(|trial| trial.run.time).min().unwrap_or_default()
    }

    fn short_limit(&self) -> Duration {
        self.limit_cut_to(SHORT_TIME)
    }

    fn limit_cut_to(&self, time: Duration) -> Duration {
        self.time_limit.min(time + START_UP_FACTOR * self.start_up())
    }

    fn run_aside(&mut self, input: &[u8], time: Duration, variant: Variant) -> Option<Run> {
        if let Some((.., run)) =
            self.side_runs.iter().find(|(old, build, _)| old == input && *build == variant)
        {
            return Some(run.clone());
        }
        if !self.has_runs_left() {
            return None;
        }
        let run = self.start(input, time, variant)?;
        self.side_runs.push((input.into(), variant, run.clone()));
        Some(run)
    }

    fn run_anew(&mut self, fields: &[Field], time: Duration) -> Option<Rc<Trial>> {
        let run = self.start(&compare::input(self.dialect, fields), time, self.variant)?;
        Some(self.read(fields, run))
    }

    pub fn read(&self, fields: &[Field], run: Run) -> Rc<Trial> {
        Rc::new(Trial::new(self.dialect, &self.profile, fields.to_vec(), 1, run, &self.sources))
    }

    fn start(&mut self, input: &[u8], time: Duration, variant: Variant) -> Option<Run> {
        let run = self.subject.as_mut()?(variant, input, Limits::for_input(time, input));
        // Only the other builds may be lacking.
        self.is_abandoned |= run.is_none() && variant == Variant::Plain;
        let mut run = run?;
        self.runs += u32::from(run.end != End::CompileError);
        if run.end.is_stopped() {
            run.output.truncate(compare::most_kept(input.len()));
        }
        Some(run)
    }

    pub fn recall(&self, fields: &[Field]) -> Option<Rc<Trial>> {
        self.remembered.iter().find(|trial| trial.fields == fields).cloned()
    }

    pub fn remember(&mut self, trial: &Rc<Trial>) {
        if !trial.passes() || self.remembered.len() < MOST_REMEMBERED {
            self.remembered.push(Rc::clone(trial));
        }
    }
}
