//! The failing run that a detector studies, and the experiments that it may ask for.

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
    /// The failing run that is to be explained.
    pub trial: &'a Rc<Trial>,
    pub known: &'a Known,
    pub lab: &'a mut Lab<'b>,
    /// The worst of what has been found so far.
    pub verdict: Verdict,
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

    /// Whether `fields`, which had no part in making `claim`, show it too, if they can be run.
    pub fn recurs(&mut self, claim: &Claim, fields: &[Field]) -> Option<bool> {
        self.lab.run(&self.known.select(fields)).map(|trial| claim.spot(&trial).is_some())
    }

    /// The runs of `fields`, or just the failing trial if nothing can be run.
    pub fn runs_of(&mut self, fields: &[Field]) -> Vec<Rc<Trial>> {
        let runs = match self.known.admits(fields) {
            true => self.lab.run_each(fields),
            false => fields
                .iter()
                .filter_map(|field| self.lab.run(&self.known.select(std::slice::from_ref(field))))
                .collect(),
        };
        if runs.is_empty() { vec![Rc::clone(self.trial)] } else { runs }
    }

    /// The fields on which counting is measured, if the trial shows `symptom` and nothing explains
    /// it.
    pub fn survey(&mut self, symptom: Symptom) -> Option<Vec<Rc<Trial>>> {
        self.known.find(self.trial, symptom)?;
        Some(self.runs_of(&probes::survey(self.dialect)))
    }

    /// The runs of fields with one mine, for faults that make numbers of two digits elsewhere. A
    /// trial may show those only as rows that cannot be read.
    pub fn sparse_fields(&mut self) -> Option<Vec<Rc<Trial>>> {
        let (symptom, spot) = self.known.first_unexplained(self.trial)?;
        let is_suspect =
            symptom != Symptom::Ending && spot.field == 0 && !self.known.hides(Symptom::Count);
        is_suspect.then(|| self.runs_of(&probes::lone_mines(self.dialect)))
    }

    /// Gives `claim` back if the trial does not refute it, and `needed` squares of the survey show
    /// it.
    pub fn surveyed(&mut self, symptom: Symptom, claim: Claim, needed: usize) -> Option<Claim> {
        if claim.is_refuted_by(self.trial) {
            return None;
        }
        (claim.support(&self.survey(symptom)?)? >= needed).then_some(claim)
    }
}
