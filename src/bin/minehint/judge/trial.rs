//! One run of the program with its faults, and the limits on how many there may be.

use std::collections::HashMap;
use std::process::ExitStatus;
use std::rc::Rc;
use std::time::{Duration, Instant};

use minehint::{Field, Format};

use super::cause::Cause;
use super::comparison::Comparison;
use super::fault::{Fault, Section, Symptom};
use super::finding::{Example, Finding};
use super::model::Model;
use super::piece::Piece;
use super::program::{End, Program, Run};
use super::transcript::output_limit;
use super::{shrink, spelling};
use crate::failure::Failure;

/// The effort for shrinking one fault.
const SHRINK_RUNS: usize = 400;
const SHRINK_TIME: Duration = Duration::from_secs(15);

/// No run starts later than this many time limits after the start of the first that hung.
const HANG_LIMITS: u32 = 7;

/// The most output that is remembered of a run, so that shrinking need not repeat it.
const REMEMBERED: usize = 4096;

pub struct Trial {
    pub fields: Vec<Field>,
    /// What differs from the model's answer.
    pub faults: Vec<Fault>,
    pub sections: Vec<Rc<Section>>,
    example: Example,
}

impl Trial {
    pub fn fault(&self, symptom: Symptom) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.symptom == symptom)
    }

    /// Whether every field has its squares, and they are as the model has them.
    pub fn has_right_squares(&self) -> bool {
        self.fault(Symptom::Squares).is_none() && self.sections.len() == self.fields.len()
    }

    /// The index of the field in which `fault` shows, or else the last.
    pub fn suspect(&self, fault: &Fault) -> usize {
        fault.place.map_or(self.fields.len(), |place| place.field as usize).min(self.fields.len())
            - 1
    }

    pub fn finding(&self, fault: &Fault) -> Finding {
        let errors =
            if fault.symptom == Symptom::Crash { self.example.errors.clone() } else { Vec::new() };
        fault.clone().into_finding(Example { errors, ..self.example.clone() })
    }
}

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
        let run = match self.remembered.get(fields) {
            Some(run) => run.clone(),
            None if self.is_out_of_time() => return Ok(None),
            None => self.run(&example)?,
        };
        let is_certain = !self.hasty || run.end != End::TimedOut;
        if is_certain && run.output.len().max(example.input.len()) <= REMEMBERED {
            self.remembered.insert(fields.to_vec(), run.clone());
        }
        Ok(Some(self.examine(fields, example, run)))
    }

    /// The smallest trial that can be found for which `fails` holds, as it does for `start`.
    pub fn shrink(
        &mut self,
        start: Rc<Trial>,
        suspect: usize,
        fails: impl Fn(&Trial) -> bool,
    ) -> Result<Rc<Trial>, Failure> {
        let (began, mut runs, mut best) = (Instant::now(), 0, Rc::clone(&start));
        shrink::shrink(self.format, &start.fields, suspect, &mut |fields| {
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
        if run.end == End::TimedOut {
            self.deadline.get_or_insert(start + HANG_LIMITS * self.time_limit);
        } else {
            self.slowest = self.slowest.max(Some(start.elapsed()));
        }
        Ok(run)
    }

    fn examine(&mut self, fields: &[Field], mut example: Example, mut run: Run) -> Trial {
        let ending = match run.end {
            End::Exited(status) if status.success() => None,
            End::Exited(status) => Some((Symptom::Crash, crash_message(status))),
            End::TimedOut => Some((
                Symptom::Hang,
                format!("The program does not end within {:?}.", self.time_limit),
            )),
            End::Flooded => {
                Some((Symptom::Flood, "The program prints far more than the answer.".into()))
            }
        };
        let shown = 2 * example.expected.len() + 4096;
        if !matches!(run.end, End::Exited(_)) {
            run.output.truncate(shown);
        }

        let mut comparison = Comparison::new(self.format, self.model, &run.output[..]);
        (1..)
            .zip(fields)
            .for_each(|(number, field)| comparison.compare(Piece::whole(number, field.clone())));
        let examined = comparison.finish().expect("reading from memory cannot fail");
        self.answers_many |= examined.answered > 1;
        let mut faults: Vec<_> = examined.faults.into_iter().map(|(fault, _)| fault).collect();
        let mut sections = examined.evidence.sections;
        if let Some((symptom, message)) = ending {
            // Output that breaks off says little beyond that. Output that is whole is judged too.
            let last =
                sections.last().filter(|section| section.piece.number == fields.len() as u64);
            let is_whole = last.is_some_and(|last| {
                spelling::size(&last.printed) == Some(self.model.size(&last.piece.field))
            });
            if !is_whole {
                faults.clear();
                sections.clear();
            }
            // Where it had to be stopped, what follows the answer is the symptom itself.
            faults.retain(|fault| {
                symptom == Symptom::Crash
                    || fault.symptom == Symptom::Layout(Cause::TerminatorAsField)
                    || fault.place.is_some_and(|place| place.square.is_some())
            });
            faults.push(Fault::new(symptom, message, None));
        }
        run.output.truncate(shown);
        (example.actual, example.errors) = (run.output, run.errors);
        Trial { fields: fields.to_vec(), faults, sections, example }
    }
}

fn crash_message(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("The program exits with status {code}, and a judge takes only 0."),
        None => format!("The program is killed by {}.", status.to_string().replacen(':', "", 1)),
    }
}
