//! Runs trials, within the limits on how many there may be.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use minehint::{Field, Format};

use super::finding::Example;
use super::model::Model;
use super::program::{End, Program, Run};
use super::scope::Scope;
use super::transcript::output_limit;
use super::trial::Trial;
use super::{shrink, spelling};
use crate::failure::Failure;

/// The effort for shrinking one fault.
const SHRINK_RUNS: usize = 400;
const SHRINK_TIME: Duration = Duration::from_secs(15);

/// No run starts later than this many time limits after the start of the first that hung.
const HANG_LIMITS: u32 = 7;

/// The most output that is remembered of a run, so that shrinking need not repeat it.
const REMEMBERED: usize = 4096;

pub struct Runner {
    pub program: Program,
    pub format: Format,
    /// The mistakes found so far. Trials report what these do not account for.
    pub model: Model,
    /// Whether any run has answered more than one field.
    pub answers_many: bool,
    time_limit: Duration,
    /// Whether a run that is far slower than all before may be taken for a hang.
    pub hasty: bool,
    slowest: Option<Duration>,
    deadline: Option<Instant>,
    remembered: HashMap<Vec<Field>, Run>,
}

impl Runner {
    pub fn new(program: Program, format: Format, time_limit: Duration) -> Self {
        Self {
            program,
            format,
            model: Model::CORRECT,
            answers_many: false,
            time_limit,
            hasty: false,
            slowest: None,
            deadline: None,
            remembered: HashMap::new(),
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// Runs a case, and gives its trial unless the output is exactly right.
    pub fn try_case(&mut self, fields: &[Field]) -> Result<Option<Trial>, Failure> {
        let example = self.blank_example(fields);
        let run = self.run(&example)?;
        let passed = matches!(run.end, End::Exited(status) if status.success())
            && run.output == example.expected;
        self.answers_many |= passed && fields.len() > 1;
        Ok((!passed || self.model != Model::CORRECT).then(|| self.examine(fields, example, run)))
    }

    /// Runs an experiment, unless a hang has used up the time.
    pub fn trial(&mut self, fields: &[Field]) -> Result<Option<Trial>, Failure> {
        let example = self.blank_example(fields);
        if let Some(run) = self.remembered.get(fields).cloned() {
            return Ok(Some(self.examine(fields, example, run)));
        }
        if self.is_out_of_time() {
            return Ok(None);
        }
        let run = self.run(&example)?;
        let is_certain = !self.hasty || !matches!(run.end, End::TimedOut(_));
        if is_certain && run.output.len().max(example.input.len()) <= REMEMBERED {
            self.remembered.insert(fields.to_vec(), run.clone());
        }
        Ok(Some(self.examine(fields, example, run)))
    }

    /// The smallest trial found within `scope` that `fails`, as `start` does.
    pub fn shrink(
        &mut self,
        start: Rc<Trial>,
        suspect: usize,
        scope: Scope,
        fails: impl Fn(&Trial) -> bool,
    ) -> Result<Rc<Trial>, Failure> {
        let (began, mut runs, mut best) = (Instant::now(), 0, Rc::clone(&start));
        shrink::shrink(self.format, scope.squares_only, &start.fields, suspect, &mut |fields| {
            if !fields.iter().all(|field| scope.admits(field)) {
                return Ok(Some(false));
            }
            runs += usize::from(!self.remembered.contains_key(fields));
            if runs > SHRINK_RUNS || began.elapsed() > SHRINK_TIME {
                return Ok(None);
            }
            Ok(self
                .trial(fields)?
                .map(|trial| fails(&trial).then(|| best = Rc::new(trial)).is_some()))
        })?;
        Ok(best)
    }

    fn blank_example(&self, fields: &[Field]) -> Example {
        let (input, expected) =
            (spelling::input(self.format, fields), spelling::answer(self.format, fields));
        Example { input, expected, ..Example::default() }
    }

    fn run(&mut self, example: &Example) -> Result<Run, Failure> {
        let limit = match self.slowest.filter(|_| self.hasty) {
            Some(slowest) => self.time_limit.min(3 * slowest + self.time_limit / 20),
            None => self.time_limit,
        };
        let start = Instant::now();
        let run = self.program.run(&example.input, limit, output_limit(example.expected.len()))?;
        if run.end == End::TimedOut(limit) {
            self.deadline.get_or_insert(start + HANG_LIMITS * self.time_limit);
        } else {
            self.slowest = self.slowest.max(Some(start.elapsed()));
        }
        Ok(run)
    }

    fn examine(&mut self, fields: &[Field], example: Example, run: Run) -> Trial {
        let trial = Trial::new(self.format, self.model, fields, example, run);
        self.answers_many |= trial.answered > 1;
        trial
    }
}
