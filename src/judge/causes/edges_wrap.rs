use std::rc::Rc;

use crate::judge::claims::weights::{LAST, Look, Weights};
use crate::judge::claims::{Cause, Diagnosis, Family, Manual, Study};
use crate::judge::compare::Trial;
use crate::words::listed;

pub static CAUSE: Cause = Cause {
    id: Some("edges-wrap"),
    advice: &[
        (Family::Any, "Check that 0 <= row < rows and 0 <= column < columns for each neighbour."),
        (Family::Python, "An index of -1 is the last element."),
        (Family::C, "In memory, one row starts where the one before it ends."),
    ],
    manual: Manual {
        summary: "Counts mines on the far side",
        language: Family::Python,
        wrong: "if y < rows and x < columns:",
        right: "if 0 <= y < rows and 0 <= x < columns:",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let weights = Weights::measure(study, trial)?;
    let looks = weights.looks(|look, weight| !look.is_inside() && weight > 0);
    // A step over a corner crosses two sides, and says nothing of either.
    let side = |look: &Look| match look.target() {
        (..0, 0..=LAST) => Some("top"),
        (_, 0..=LAST) => Some("bottom"),
        (0..=LAST, ..0) => Some("left"),
        (0..=LAST, _) => Some("right"),
        _ => None,
    };
    let mut sides = vec!["top", "bottom", "left", "right"];
    sides.retain(|&name| looks.iter().any(|look| side(look) == Some(name)));
    if sides.is_empty() {
        return None;
    }
    let text = format!(
        "A step over an edge counts mines on the far side of the field. That was seen at the {}.",
        listed(sides)
    );
    weights.diagnose(looks, text)
}
