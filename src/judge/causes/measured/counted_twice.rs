use crate::judge::claims::weights::Weights;
use crate::judge::claims::{Cause, Diagnosis, Study};

pub static CAUSE: Cause = Cause {
    id: Some("counted-twice"),
    advice: "Check that each of the eight offsets stands once, and adds 1. A line may have been \
         pasted and not edited.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let weights = Weights::measure(study)?;
    let doubled: Vec<_> =
        (0..8).filter(|direction| weights.usual.get(direction) == Some(&2)).collect();
    weights.diagnose_directions(&doubled, 2, "counted twice")
}
