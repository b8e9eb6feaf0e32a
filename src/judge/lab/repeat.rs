//! Sees whether a result comes again, in a second run and in a build with zeros in its variables.

use std::rc::Rc;

use super::Lab;
use crate::judge::compare::{self, Trial};
use crate::judge::share::right_share;
use crate::judge::solution::{End, Run, Variant};

/// Larger outputs are not worth a run that is only a precaution.
const SMALL_OUTPUT: usize = 4096;

impl Lab<'_> {
    /// The second run of an input. A timeout is not repeated here, since `run_case` has done that.
    pub fn repeat(&mut self, trial: &Rc<Trial>) -> Option<Rc<Trial>> {
        if let Some([_, again]) =
            self.repeats.iter().find(|[first, _]| first.fields == trial.fields)
        {
            return Some(Rc::clone(again));
        }
        if matches!(trial.run.end, End::TimeLimit | End::CompileError) {
            return None;
        }
        let again = self
            .run_anew(&trial.fields, self.time_limit)
            .filter(|again| again.run.end != End::TimeLimit)?;
        self.repeats.push([Rc::clone(trial), Rc::clone(&again)]);
        Some(again)
    }

    /// Repeats the latest small runs that passed, and those that failed, `count` of each.
    pub fn repeat_latest(&mut self, count: usize) {
        for passes in [false, true] {
            let is_cheap =
                |trial: &&Rc<Trial>| !trial.run.end.is_stopped() && trial.text.len() < SMALL_OUTPUT;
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

    /// Two runs of one input with different results, a failing one first.
    pub fn contradiction(&self) -> Option<[Rc<Trial>; 2]> {
        let differ =
            |[a, b]: &&[Rc<Trial>; 2]| !(is_same(&a.run, &b.run) || a.passes() && b.passes());
        let mut pair = self.repeats.iter().find(differ)?.clone();
        pair.sort_by_key(|trial| trial.passes());
        Some(pair)
    }

    /// Notes an unset variable if the build with zeros in those answers `trial` otherwise, and
    /// goes over to that build unless it does worse.
    pub fn finds_unset_variable(&mut self, trial: &Rc<Trial>) -> bool {
        if self.unset.is_some() {
            return false;
        }
        let input = compare::input(self.dialect, &trial.fields);
        let time =
            if trial.run.end == End::TimeLimit { self.short_limit() } else { self.time_limit };
        // If both builds crash, a bad index may be why their outputs differ.
        let differs = |zeroed: &Run| {
            let one_ends_well = trial.ends_well() || zeroed.end == End::SUCCESS;
            one_ends_well && zeroed.end != End::TimeLimit && !is_same(zeroed, &trial.run)
        };
        let Some(zeroed) = self.run_aside(&input, time, Variant::Zeroed).filter(differs) else {
            return false;
        };

        // Chance could make them differ too, so each build has to agree with itself.
        self.repeat(trial);
        let is_steady =
            self.start(&input, time, Variant::Zeroed).is_some_and(|again| is_same(&again, &zeroed));
        if !is_steady || self.contradiction().is_some() {
            return false;
        }
        let share = |run: &Run| right_share(self.dialect, &input, &run.output);
        let is_worse = share(&zeroed) < share(&trial.run);
        self.unset = Some([Rc::clone(trial), self.read(&trial.fields, zeroed)]);
        if !is_worse {
            self.variant = Variant::Zeroed;
            (self.has_hung, self.short_hangs, self.is_profiled) = (false, 0, false);
            (self.remembered, self.repeats, self.probes) = Default::default();
        }
        true
    }
}

/// A run that is stopped ends at a different point each time.
fn is_same(a: &Run, b: &Run) -> bool {
    if a.end.is_stopped() { b.end.is_stopped() } else { a.end == b.end && a.output == b.output }
}
