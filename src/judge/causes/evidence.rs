//! The printed squares on which a claim about counting is tested.

use std::rc::Rc;

use crate::board::Field;
use crate::format::Dialect;
use crate::judge::compare::{Sample, Square, Trial};
use crate::judge::diagnose::Inquiry;
use crate::judge::known::Symptom;
use crate::judge::lab::probes;

/// How many wrong squares a claim has to explain. Fewer could be chance.
pub const ENOUGH: usize = 4;

pub struct Evidence<'a> {
    dialect: &'a Dialect,
    trial: Rc<Trial>,
    experiments: Vec<Rc<Trial>>,
}

impl<'a> Evidence<'a> {
    /// The survey of counting, if `trial` shows `symptom` and nothing explains that yet.
    pub fn survey(inquiry: &mut Inquiry<'a>, trial: &Rc<Trial>, symptom: Symptom) -> Option<Self> {
        inquiry.known.find(trial, symptom)?;
        Some(Self::gather(inquiry, trial, &probes::survey(inquiry.dialect)))
    }

    pub fn gather(inquiry: &mut Inquiry<'a>, trial: &Rc<Trial>, fields: &[Field]) -> Self {
        let experiments = inquiry.lab.run_each(fields);
        Self { dialect: inquiry.dialect, trial: Rc::clone(trial), experiments }
    }

    pub fn trials(&self) -> impl Iterator<Item = &Rc<Trial>> + Clone {
        [&self.trial].into_iter().chain(&self.experiments)
    }

    /// Everything, none of which may contradict a claim.
    pub fn all(&self) -> impl Iterator<Item = Sample<'_>> + Clone {
        self.trials().flat_map(|trial| trial.samples())
    }

    /// What counts in favour of a claim: the experiments, or the trial if none could be run.
    pub fn fresh(&self) -> impl Iterator<Item = Sample<'_>> + Clone {
        self.trials().skip((!self.experiments.is_empty()).into()).flat_map(|trial| trial.samples())
    }

    /// Whether `rule` is true of every square, and enough of them are wrong.
    pub fn supports(&self, rule: impl Fn(Sample<'_>, Square) -> bool) -> bool {
        let wrong =
            self.fresh().flat_map(Sample::squares).filter(|square| square.is_wrong(self.dialect));
        wrong.count() >= ENOUGH
            && self.all().all(|sample| sample.squares().all(|square| rule(sample, square)))
    }
}
