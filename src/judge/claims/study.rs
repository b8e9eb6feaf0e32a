//! What a detector may ask for.

use std::rc::Rc;

use super::{Claim, Diagnosis, Known, Symptom};
use crate::board::Field;
use crate::format::Dialect;
use crate::judge::compare::{Slip, Trial};
use crate::judge::lab::{Lab, probes};
use crate::judge::verdict::Verdict;

/// How many wrong squares a claim has to explain. Fewer could be chance.
pub const ENOUGH: usize = 4;

/// The same for a claim about the whole field, which a few squares fit by chance more easily.
pub const PLENTY: usize = 12;

pub struct Study<'a, 'b> {
    pub dialect: &'b Dialect,
    pub known: &'a Known,
    pub lab: &'a mut Lab<'b>,
    /// The worst of what has been found so far.
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Experiment {
    Confirmed,
    Refuted,
    NotRun,
}

impl Study<'_, '_> {
    /// Whether nothing has been found so far.
    pub fn is_first(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The diagnosis of `slip`, if the probes of the program's profile show it.
    pub fn slip(&self, slip: Slip) -> Option<Diagnosis> {
        let mut probes = self.lab.probes.iter().filter(|probe| self.known.admits(&probe.fields));
        probes.find_map(|probe| probe.slip(slip))?;
        Some(Diagnosis::new(Claim::seen(move |trial| trial.slip(slip)), ""))
    }

    /// Sees whether `fields`, which had no part in making `claim`, show it too.
    pub fn experiment(&mut self, claim: &Claim, fields: &[Field]) -> Experiment {
        match self.lab.run(&self.known.select(fields)) {
            Some(trial) if claim.spot(&trial).is_some() => Experiment::Confirmed,
            Some(_) => Experiment::Refuted,
            None => Experiment::NotRun,
        }
    }

    /// The runs of `fields`. If none can be had, `trial` has to hold all the evidence.
    pub fn runs_of(&mut self, trial: &Rc<Trial>, fields: &[Field]) -> Vec<Rc<Trial>> {
        let runs = match self.known.admits(fields) {
            true => self.lab.run_each(fields),
            false => fields
                .iter()
                .filter_map(|field| self.lab.run(&self.known.select(std::slice::from_ref(field))))
                .collect(),
        };
        if runs.is_empty() { vec![Rc::clone(trial)] } else { runs }
    }

    /// The fields on which counting is measured, if `trial` shows `symptom` and nothing explains
    /// it.
    pub fn survey(&mut self, trial: &Rc<Trial>, symptom: Symptom) -> Option<Vec<Rc<Trial>>> {
        self.known.find(trial, symptom)?;
        Some(self.runs_of(trial, &probes::survey(self.dialect)))
    }

    /// The runs of fields with one mine, for faults that make numbers of two digits elsewhere. A
    /// trial may show those only as rows that cannot be read.
    pub fn sparse_fields(&mut self, trial: &Rc<Trial>) -> Option<Vec<Rc<Trial>>> {
        let (symptom, spot) = self.known.first_unexplained(trial)?;
        let is_suspect =
            symptom != Symptom::Ending && spot.field == 0 && !self.known.hides(Symptom::Count);
        is_suspect.then(|| self.runs_of(trial, &probes::lone_mines(self.dialect)))
    }

    /// Gives `claim` back if `trial` does not refute it, and `needed` squares of the survey show
    /// it.
    pub fn surveyed(
        &mut self,
        trial: &Rc<Trial>,
        symptom: Symptom,
        claim: Claim,
        needed: usize,
    ) -> Option<Claim> {
        if claim.is_refuted_by(trial) {
            return None;
        }
        (claim.evidence(&self.survey(trial, symptom)?)? >= needed).then_some(claim)
    }

    /// `side`, or the nearest that the format allows.
    pub fn side(&self, side: usize) -> usize {
        probes::side(self.dialect, side)
    }
}
