use std::rc::Rc;

use crate::judge::claims::weights::Weights;
use crate::judge::claims::{Cause, Diagnosis, Family, Manual, Study};
use crate::judge::compare::Trial;

pub static CAUSE: Cause = Cause {
    id: Some("counted-twice"),
    advice: &[(
        Family::Any,
        "Check that each of the eight offsets stands once, and adds 1. A line may have been \
         pasted and not edited.",
    )],
    manual: Manual {
        summary: "Counts a direction twice",
        language: Family::C,
        wrong: "int dx[] = {-1, 0, 1, -1, -1, -1, 0, 1};",
        right: "int dx[] = {-1, 0, 1, -1, 1, -1, 0, 1};",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let weights = Weights::measure(study, trial)?;
    let doubled: Vec<_> =
        (0..8).filter(|direction| weights.usual.get(direction) == Some(&2)).collect();
    weights.diagnose_directions(&doubled, 2, "counted twice")
}
