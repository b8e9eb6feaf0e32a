//! The one loop, and the only place where what is known changes.
//!
//! A pass runs the cases, and offers each failing run to every cause. Then each claim is held
//! against all remembered runs. If one is refuted, its cause is dropped and a new pass starts,
//! which costs little, since the lab has the runs.

use std::rc::Rc;

use super::causes;
use super::claims::{Cause, Diagnosis, Effect, Known, Study, Trigger};
use super::compare::{Agreement, Crash, CrashKind, Spot, Trial};
use super::lab::{Case, Lab, probes};
use super::solution::End;
use super::verdict::Verdict;
use crate::board::Field;

/// How many examples, and how many other runs of each outcome, are repeated at the end.
const REPEATED_EXAMPLES: usize = 3;
const REPEATED_OTHERS: usize = 2;

/// A program that crashes in more ways than this has enough to mend.
const MOST_ENDINGS: usize = 4;

/// A diagnosis that has been accepted, with the run that shows it.
pub(super) struct Fault {
    pub cause: &'static Cause,
    pub diagnosis: Diagnosis,
    pub trial: Rc<Trial>,
    pub spot: Spot,
    /// Standard error of the run, or of a build with memory checks where that says more.
    pub errors: Vec<u8>,
    /// What that build has found, if `errors` is from it.
    pub checked: Option<Crash>,
}

/// What a pass has found, and how much of the cases it has run.
#[derive(Default)]
pub(super) struct Diagnosed {
    pub faults: Vec<Fault>,
    pub cases: usize,
    pub fields: usize,
}

struct Pass<'a, 'b> {
    lab: &'a mut Lab<'b>,
    dropped: &'a [&'static Cause],
    /// Whether runs have been seen to differ, so that their counts cannot be trusted.
    is_flaky: bool,
    known: Known,
    found: Diagnosed,
}

/// Diagnoses a program.
pub(super) fn program(lab: &mut Lab<'_>, cases: impl Iterator<Item = Case> + Clone) -> Diagnosed {
    settle(lab, |pass| {
        pass.try_cases(cases.clone());
        pass.repeat_runs();
    })
}

/// Diagnoses an output that is already written.
pub(super) fn output(lab: &mut Lab<'_>, trial: &Rc<Trial>) -> Diagnosed {
    lab.remember(trial);
    lab.probes = vec![Rc::clone(trial)];
    lab.profile = trial.profile.clone();
    settle(lab, |pass| pass.examine(trial))
}

fn settle(lab: &mut Lab<'_>, work: impl Fn(&mut Pass<'_, '_>)) -> Diagnosed {
    let mut dropped = Vec::new();
    loop {
        let is_flaky = lab.contradiction().is_some();
        let is_zeroed = lab.unset.is_some();
        let (known, found) = Default::default();
        let mut pass = Pass { lab, dropped: &dropped, is_flaky, known, found };
        work(&mut pass);
        if pass.lab.is_abandoned {
            return Diagnosed::default();
        }
        if pass.lab.contradiction().is_some() != is_flaky || pass.lab.unset.is_some() != is_zeroed {
            continue;
        }
        match pass.refuted() {
            Some(cause) => dropped.push(cause),
            None => return pass.finish(),
        }
    }
}

impl Pass<'_, '_> {
    fn try_cases(&mut self, cases: impl Iterator<Item = Case>) {
        let mut has_failed = false;
        for case in cases {
            let fields = self.known.select(&case.fields);
            if fields.is_empty() || !self.can_run(&fields) {
                continue;
            }
            let Some(trial) = self.lab.run_case(&fields) else { break };
            self.found.cases += 1;
            self.found.fields += fields.len();
            if trial.passes() {
                continue;
            }
            if !std::mem::replace(&mut has_failed, true) {
                self.lab.start_budget();
                // Marks must not depend on findings, so the build and the profile are fixed first.
                self.lab.repeat(&trial);
                if self.lab.contradiction().is_some() != self.is_flaky
                    || self.lab.finds_unset_variable(&trial)
                {
                    return;
                }
                // Simple inputs say more, unless the program cannot even finish its first one.
                let is_stuck = self.found.cases == 1
                    && matches!(trial.run.end, End::TimeLimit | End::CompileError);
                self.lab.measure_profile(&trial, !is_stuck);
                if !is_stuck {
                    self.climb_ladder();
                }
            }
            self.examine(&self.lab.recall(&fields).unwrap_or(trial));
        }
    }

    /// Whether a case is at hand, or worth a run. A program that had to be stopped gets no more.
    fn can_run(&self, fields: &[Field]) -> bool {
        let is_stopped =
            |fault: &Fault| fault.is_about_ending() && fault.trial.run.end.is_stopped();
        let has_time = !self.lab.has_hung && self.lab.has_runs_left();
        (has_time || self.lab.recall(fields).is_some()) && !self.found.faults.iter().any(is_stopped)
    }

    fn climb_ladder(&mut self) {
        for fields in probes::ladder(self.lab.dialect) {
            if let Some(trial) = self.lab.run(&self.known.select(&fields)) {
                self.examine(&trial);
            }
        }
    }

    fn examine(&mut self, trial: &Rc<Trial>) {
        // The runs since the last finding may have shown what brings a crash on, and what does not.
        self.known = self.known_without(None);
        for cause in causes::all(self.is_flaky) {
            let is_open =
                !self.dropped.iter().any(|dropped| dropped.is(cause)) && !self.found.has(cause);
            if is_open && !trial.passes() && self.known.admits(&trial.fields) {
                self.offer(cause, trial);
            }
        }
    }

    fn offer(&mut self, cause: &'static Cause, trial: &Rc<Trial>) {
        let dialect = self.lab.dialect;
        let verdict = self.found.verdict();
        let mut study = Study { dialect, trial, known: &self.known, lab: self.lab, verdict };
        let Some(diagnosis) = (cause.detect)(&mut study) else { return };
        let Some((trial, spot)) = self.example(&diagnosis, trial) else { return };
        let mut fault = Fault { cause, diagnosis, trial, spot, errors: Vec::new(), checked: None };
        if fault.is_about_ending() {
            fault.diagnosis.explains.push(Effect::Ending(Rc::clone(&fault.trial)));
            fault.errors = fault.trial.run.errors.clone();
        }
        let has_no_line = fault.trial.crash.as_ref().is_none_or(|crash| crash.place.is_none());
        let is_mute_crash =
            fault.is_about_ending() && matches!(fault.trial.run.end, End::Signal(_)) && has_no_line;
        if (fault.diagnosis.quotes_sanitizer
            || (is_mute_crash && !self.lab.is_harmless_elsewhere(&fault.trial.fields)))
            && let Some((crash, errors)) = self.lab.memory_error(&fault.trial.fields)
        {
            fault.errors = errors;
            // One stray index may spoil squares on one input, and crash the program on another.
            let is_same = |old: &mut Fault| {
                !old.is_about_ending()
                    && old.checked.as_ref().is_some_and(|old| old.is_like(&crash))
            };
            for old in self.found.faults.extract_if(.., is_same) {
                fault.cause = if cause.id.is_none() { old.cause } else { cause };
                fault.diagnosis.explains.extend(old.diagnosis.explains);
            }
            fault.checked = Some(crash);
        }
        self.found.faults.push(fault);
        self.known = self.known_without(None);
    }

    /// The smallest input that is found to show the claim. Without one, there is no fault.
    fn example(&mut self, diagnosis: &Diagnosis, trial: &Rc<Trial>) -> Option<(Rc<Trial>, Spot)> {
        let claim = &diagnosis.claim;
        if let Some(example) = &diagnosis.example {
            return Some((Rc::clone(example), claim.spot(example)?));
        }
        let known = &self.known;
        if claim.is_refuted_by(trial) {
            return None;
        }
        let spot_in = |other: &Rc<Trial>| {
            Some((Rc::clone(other), claim.spot(other).filter(|_| known.admits(&other.fields))?))
        };
        let (start, spot) =
            spot_in(trial).or_else(|| self.lab.remembered().iter().find_map(spot_in))?;
        // An example must not gain a crash, or lose the one that it is about.
        let ending = Rc::clone(&start);
        let may_end_well = is_in_answer(&start, &spot);
        let shows = |other: &Trial| {
            let ends_alike = other.ends_like(&ending) || (may_end_well && other.ends_well());
            claim.spot(other).filter(|_| ends_alike && known.admits(&other.fields))
        };
        Some(self.lab.shrink(start, spot, &shows))
    }

    /// Runs some inputs again, since random failures can look like any cause.
    fn repeat_runs(&mut self) {
        if self.found.faults.is_empty() {
            return;
        }
        let count = if self.is_flaky { usize::MAX } else { REPEATED_EXAMPLES };
        for fault in self.found.faults.iter().take(count) {
            self.lab.repeat(&fault.trial);
        }
        if !self.is_flaky {
            self.lab.repeat_latest(REPEATED_OTHERS);
        }
    }

    /// A cause whose claim is refuted by a run that no other fault spoils, or shows only by chance.
    fn refuted(&self) -> Option<&'static Cause> {
        let is_refuted = |&(index, fault): &(usize, &Fault)| {
            let claim = &fault.diagnosis.claim;
            let others = self.known_without(Some(index));
            let runs = self.lab.remembered().iter().filter(|trial| others.admits(&trial.fields));
            let varies =
                |[a, b]: &[Rc<Trial>; 2]| claim.spot(a).is_some() != claim.spot(b).is_some();
            runs.chain([&fault.trial]).any(|trial| claim.is_refuted_by(trial))
                || (self.is_flaky && self.lab.repeats.iter().any(varies))
        };
        self.found.faults.iter().enumerate().find(is_refuted).map(|(_, fault)| fault.cause)
    }

    fn known_without(&self, left_out: Option<usize>) -> Known {
        let faults =
            self.found.faults.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        Known::new(faults.flat_map(|(_, fault)| {
            fault.diagnosis.explains.iter().cloned().chain(self.trigger(fault).map(Effect::Trigger))
        }))
    }

    fn trigger(&self, fault: &Fault) -> Option<Trigger> {
        (fault.is_about_ending() && !fault.trial.run.end.is_stopped())
            .then(|| Trigger::find(&fault.trial, self.lab.remembered()))?
    }

    /// Drops each crash that comes only on inputs which another fault spoils.
    fn drop_spoiled_crashes(&mut self) {
        for index in (0..self.found.faults.len()).rev() {
            let (fault, others) = (&self.found.faults[index], self.known_without(Some(index)));
            let mut runs = self.lab.remembered().iter().filter(|run| run.ends_like(&fault.trial));
            if fault.is_bare_crash()
                && self.found.endings() > 1
                && !runs.any(|run| others.is_new_ending(run))
            {
                self.found.faults.remove(index);
            }
        }
    }

    /// Says of each fault on what inputs it was seen, where that is not all of them.
    fn add_scopes(&mut self) {
        for index in 0..self.found.faults.len() {
            let fault = &self.found.faults[index];
            let trigger = self.trigger(fault).filter(|_| fault.is_bare_crash()).map(Trigger::words);
            let is_local = || fault.diagnosis.claim.support(self.lab.remembered()).is_none();
            let sentence = match (trigger, self.known_without(Some(index)).scope()) {
                (Some(words), _) if !words.is_empty() => {
                    format!(" Of the fields tried, only those with {words} bring it on.")
                }
                (_, Some(scope)) if is_local() => format!(" That holds only for {scope}."),
                _ => continue,
            };
            self.found.faults[index].diagnosis.text += &sentence;
        }
    }

    /// Adds results that vary, and each crash that no finding tells.
    fn finish(mut self) -> Diagnosed {
        // A program that makes its own random field varies for that reason, which is already told.
        let varying = self.lab.contradiction().filter(|_| !self.found.has(&causes::OWN_FIELD));
        let varying = varying.map(|[failing, _]| (&causes::FLAKY, failing));
        let varying =
            varying.or(self.lab.unset.clone().map(|[plain, _]| (&causes::UNSET_VARIABLE, plain)));
        if let Some((cause, trial)) = varying {
            self.offer_afresh(cause, &trial);
            self.found.faults.sort_by_key(|fault| !fault.cause.is(cause));
        }
        if self.is_flaky {
            return self.found;
        }
        if self.found.faults.iter().any(Fault::is_bare_crash) {
            // The cases have a single row and a single column in one input, so one hides the other.
            self.lab.run_alone(&probes::mixed(1, 7, 0));
            self.lab.run_alone(&probes::mixed(7, 1, 0));
        }
        self.drop_spoiled_crashes();
        let known = self.known_without(None);
        let mut crashes = self.lab.remembered().to_vec();
        crashes.retain(|trial| known.ends_badly(trial));
        crashes.sort_by_key(|trial| trial.area());
        for trial in &crashes {
            let told = self.found.endings();
            // An input that another fault spoils may crash in many ways, and one of them is enough.
            let is_new = told == 0 || self.known_without(None).is_new_ending(trial);
            if is_new && told < MOST_ENDINGS {
                self.offer_afresh(&causes::ENDING, trial);
            }
        }
        self.add_scopes();
        self.found
    }

    /// Offers `trial` as if nothing were known.
    fn offer_afresh(&mut self, cause: &'static Cause, trial: &Rc<Trial>) {
        self.known = Known::default();
        self.offer(cause, trial);
    }
}

impl Diagnosed {
    pub fn has(&self, cause: &Cause) -> bool {
        self.faults.iter().any(|fault| fault.cause.is(cause))
    }

    fn endings(&self) -> usize {
        self.faults.iter().filter(|fault| fault.is_about_ending()).count()
    }

    pub fn verdict(&self) -> Verdict {
        self.faults.iter().map(Fault::verdict).max().unwrap_or(Verdict::Accepted)
    }
}

impl Fault {
    /// Whether the fault is the crash or the limit, and not something printed before it.
    pub fn is_about_ending(&self) -> bool {
        !self.trial.ends_well() && !is_in_answer(&self.trial, &self.spot)
    }

    /// Whether this is a crash of which little more is known than its message.
    fn is_bare_crash(&self) -> bool {
        self.is_about_ending()
            && [&causes::ENDING, &causes::OUT_OF_BOUNDS].iter().any(|cause| self.cause.is(cause))
    }

    pub fn verdict(&self) -> Verdict {
        match self.trial.run.end {
            // A title or a row that is wrong only in its white space.
            _ if !self.is_about_ending()
                && self.trial.agreement == Agreement::Spacing
                && self.spot.piece.is_some() =>
            {
                Verdict::PresentationError
            }
            _ if !self.is_about_ending() => self.cause.verdict,
            _ if self.trial.crash_kind() == Some(CrashKind::Memory) => Verdict::MemoryLimit,
            End::Exit(_) | End::Signal(_) => Verdict::RuntimeError,
            End::TimeLimit => Verdict::TimeLimit,
            End::OutputLimit | End::FileLimit => Verdict::OutputLimit,
            End::MemoryLimit => Verdict::MemoryLimit,
            End::CompileError => Verdict::CompileError,
        }
    }
}

/// Whether `spot` is a square or a line of the answer, which is wrong before any crash.
fn is_in_answer(trial: &Trial, spot: &Spot) -> bool {
    spot.square.is_some() || (spot.piece.is_some() && spot.field < trial.fields.len())
}
