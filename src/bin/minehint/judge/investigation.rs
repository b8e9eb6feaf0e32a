//! Tries a program on case after case, and follows each new fault to its cause.
//!
//! Once a cause is known, later inputs avoid it or the model allows for it, so that it cannot hide
//! the next one.

use std::rc::Rc;
use std::time::Duration;

use minehint::{Field, Format};

use super::cause::Cause;
use super::fault::{Fault, Symptom};
use super::finding::{Finding, Verdict};
use super::model::Model;
use super::program::Program;
use super::runner::Runner;
use super::scope::Scope;
use super::trial::Trial;
use crate::failure::Failure;

pub struct Investigation {
    runner: Runner,
    findings: Vec<Finding>,
    /// Symptoms that have been followed up.
    closed: Vec<Symptom>,
    /// Symptoms that one field causes in the next. In a field alone they would be news.
    stale: Vec<Symptom>,
    modelled: bool,
    scope: Scope,
    hung_again: bool,
}

impl Investigation {
    pub fn new(program: Program, format: Format, time_limit: Duration) -> Self {
        Self {
            runner: Runner::new(program, format, time_limit),
            findings: Vec::new(),
            closed: Vec::new(),
            stale: Vec::new(),
            modelled: false,
            scope: Scope::ALL,
            hung_again: false,
        }
    }

    /// Whether more cases would only be more waiting.
    pub fn is_over(&self) -> bool {
        self.hung_again || self.runner.is_out_of_time()
    }

    pub fn try_case(&mut self, fields: &[Field]) -> Result<(), Failure> {
        let fields = self.scope.select(fields);
        if fields.is_empty() || self.is_over() {
            return Ok(());
        }
        let Some(trial) = self.runner.try_case(&fields)?.map(Rc::new) else { return Ok(()) };
        let hung = trial.fault(Symptom::Hang).is_some();
        self.hung_again = hung && self.closed.contains(&Symptom::Hang);
        if !self.modelled && !hung && !trial.has_right_squares() && self.model_logic()? {
            return self.try_case(&fields);
        }
        for fault in &trial.faults {
            if self.stale.contains(&fault.symptom) && fields.len() > 1 {
                self.try_case(&fields[trial.suspect(fault)..][..1])?;
            } else if !self.closed.contains(&fault.symptom) {
                self.pursue(&trial, fault)?;
            }
            if self.scope.select(&fields).len() < fields.len() {
                return self.try_case(&fields);
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Finding>, Failure> {
        self.runner.program.heed_signal()?;
        for finding in &mut self.findings {
            if finding.cause == Some(Cause::FirstFieldOnly) && self.runner.answers_many {
                (finding.cause, finding.message) =
                    (None, "The second field is not answered.".into());
            }
        }
        Ok(self.findings)
    }

    /// Looks for the usual mistakes of logic, and returns whether it found any.
    fn model_logic(&mut self) -> Result<bool, Failure> {
        self.modelled = true;
        if let Some(trial) = self.runner.find_model()?.map(Rc::new) {
            self.scope.squares_only = true;
            let oblong = |trial: &Trial| trial.fields[0].rows() != trial.fields[0].columns();
            let trial = self
                .runner
                .shrink(trial, 0, Scope::ALL, |trial| oblong(trial) && failure(trial).is_some())?;
            if let Some(mut finding) = failure(&trial).map(|fault| trial.finding(fault)) {
                let reason =
                    "Rows and columns are mixed up: square fields pass, and the others fail.";
                finding.blame(Cause::RowsColumnsSwapped, reason);
                self.add(finding);
            }
        }
        for mistake in self.runner.model.mistakes() {
            match self.runner.demonstrate(&mistake)? {
                Some(finding) => self.add(finding),
                // What is not reported must not be allowed for either.
                None => self.runner.model = Model::CORRECT,
            }
        }
        // An answer that is dropped entirely would look like a fault of layout.
        let model = self.runner.model;
        if model != Model::CORRECT {
            self.scope
                .require(1 + usize::from(model.drops_row), 1 + usize::from(model.drops_column));
        }
        Ok(self.scope.squares_only || model != Model::CORRECT)
    }

    fn pursue(&mut self, trial: &Rc<Trial>, fault: &Fault) -> Result<(), Failure> {
        let symptom = fault.symptom;
        let small = self.shrink(trial, fault)?;
        let fault = small.fault(symptom).unwrap_or(fault);
        let mut finding = small.finding(fault);

        self.runner.hasty = symptom == Symptom::Hang;
        if finding.cause.is_some() || finding.verdict == Verdict::PresentationError {
            self.closed.push(symptom);
            // Around an answer with no squares, one fault of layout looks like another.
            self.scope.require(1, 1);
        } else if self.runner.is_stale(&small, fault, self.scope)? {
            finding.blame(
                Cause::StaleField,
                "The second field passes alone, and fails after the first.",
            );
            self.stale.push(symptom);
        } else if let Some((threshold, scope)) =
            self.runner.size_limit(&small, symptom, self.scope)?
        {
            finding.blame(
                Cause::SizeLimit,
                &format!("It fails from {threshold} on, and passes below that."),
            );
            self.scope = scope;
        } else {
            self.closed.push(symptom);
        }
        self.runner.hasty = false;
        self.add(finding);
        Ok(())
    }

    fn shrink(&mut self, trial: &Rc<Trial>, fault: &Fault) -> Result<Rc<Trial>, Failure> {
        let fails = |trial: &Trial| trial.fault(fault.symptom).is_some();
        let suspect = trial.suspect(fault);
        if fault.symptom == Symptom::Hang {
            // Waiting out the limit each time would allow few runs, so only the result has to.
            self.runner.hasty = true;
            let small = self.runner.shrink(Rc::clone(trial), suspect, self.scope, fails)?;
            self.runner.hasty = false;
            if let Some(confirmed) = self.runner.trial(&small.fields)?.filter(fails) {
                return Ok(Rc::new(confirmed));
            }
        }
        self.runner.shrink(Rc::clone(trial), suspect, self.scope, fails)
    }

    /// A cause is reported once, with the worst verdict that it leads to.
    fn add(&mut self, finding: Finding) {
        let same = |known: &&mut Finding| known.cause.is_some() && known.cause == finding.cause;
        match self.findings.iter_mut().find(same) {
            Some(known) if known.verdict < finding.verdict => *known = finding,
            Some(_) => {}
            None => self.findings.push(finding),
        }
    }
}

/// The fault that is not one of layout.
fn failure(trial: &Trial) -> Option<&Fault> {
    let symptoms = [Symptom::Crash, Symptom::Flood, Symptom::Squares];
    symptoms
        .into_iter()
        .find_map(|symptom| trial.fault(symptom))
        .filter(|_| !trial.has_right_squares())
}
