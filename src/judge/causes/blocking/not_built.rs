use crate::judge::claims::{Cause, Diagnosis, Study};
use crate::judge::compare::Spot;
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    detect: |&mut Study { trial, .. }| {
        let is_unbuilt = trial.run.end == End::CompileError;
        is_unbuilt.then(|| Diagnosis::of_run(trial, Spot::default(), "").spoils_all_inputs())
    },
    ..Cause::WRONG
};
