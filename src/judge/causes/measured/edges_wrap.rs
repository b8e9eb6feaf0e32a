use crate::judge::claims::weights::{LAST, NeighbourCheck, Weights};
use crate::judge::claims::{Cause, Diagnosis, Family, Study};
use crate::words::listed;

pub static CAUSE: Cause = Cause {
    id: Some("edges-wrap"),
    advice: "Check that 0 <= row < rows and 0 <= column < columns for each neighbour.",
    tips: &[
        (Family::Python, "An index of -1 is the last element."),
        (Family::C, "In memory, one row starts where the one before it ends."),
    ],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let weights = Weights::measure(study)?;
    let checks = weights.checks(|check, weight| !check.is_inside() && weight > 0);
    // A step over a corner crosses two sides, and says nothing of either.
    let side = |check: &NeighbourCheck| match check.target() {
        (..0, 0..=LAST) => Some("top"),
        (_, 0..=LAST) => Some("bottom"),
        (0..=LAST, ..0) => Some("left"),
        (0..=LAST, _) => Some("right"),
        _ => None,
    };
    let mut sides = vec!["top", "bottom", "left", "right"];
    sides.retain(|&name| checks.iter().any(|check| side(check) == Some(name)));
    if sides.is_empty() {
        return None;
    }
    let text = format!(
        "A step over an edge counts mines on the far side of the field. That was seen at the {}.",
        listed(sides)
    );
    weights.diagnose(checks, text)
}
