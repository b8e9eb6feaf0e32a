use crate::judge::claims::weights::Weights;
use crate::judge::claims::{Cause, Diagnosis, Family, Study, Tips};

pub static CAUSE: Cause = Cause {
    id: Some("missing-neighbours"),
    advice: "Go through the offsets that the program tries: -1, 0 and 1 for both row and column \
         make eight neighbours.",
    detect,
    ..Cause::WRONG
};

const TOO_SHORT: &str = "Look for a loop over the neighbours that stops one short: it has to \
     reach row + 1 and column + 1.";
const OPEN_END: Tips =
    &[(Family::Python, "A range or a slice leaves out its end, so that has to be + 2.")];
const LEAVES_EARLY: &str = "Only the first neighbours are counted. Look for a 'return' or a \
     'break' inside the loop over them.";
const NOT_READ_YET: &str = "Only squares that come earlier in the input are counted. Look for \
     counting that starts before the whole field is read.";

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let weights = Weights::measure(study)?;
    let missing: Vec<_> =
        (0..8).filter(|direction| weights.usual.get(direction) == Some(&0)).collect();
    let counted = weights.checks(|check, weight| check.is_inside() && weight > 0);
    if counted.iter().any(|check| missing.contains(&check.direction)) {
        return None;
    }
    let diagnosis = weights.diagnose_directions(&missing, 0, "not counted")?;
    // The directions are numbered in reading order, from above left.
    Some(match missing[..] {
        [2, 4, 7] | [5, 6, 7] | [2, 4, 5, 6, 7] => {
            Diagnosis { tips: OPEN_END, ..diagnosis.advice(TOO_SHORT) }
        }
        [1, 2, 3, 4, 5, 6, 7] | [3, 4, 5, 6, 7] => diagnosis.advice(LEAVES_EARLY),
        [4, 5, 6, 7] => diagnosis.advice(NOT_READ_YET),
        _ => diagnosis,
    })
}
