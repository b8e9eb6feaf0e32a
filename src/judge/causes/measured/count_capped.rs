use crate::judge::claims::{Cause, Claim, Diagnosis, ENOUGH, Effect, Study, Symptom};
use crate::judge::compare::Grid;

pub static CAUSE: Cause = Cause {
    id: Some("count-capped"),
    advice: "Each of the eight neighbours has to be tested, and to add 1. Look for an 'else' \
         between the tests, a 'break', or '= 1' for '+= 1'.",
    detect,
    ..Cause::WRONG
};

/// With fewer squares that have one mine near, a missing direction could look the same. This is
/// three for each direction.
const LONE_MINES: usize = 24;

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let claim = Claim::of_squares(|_, square| {
        let right = square.right.count()?;
        match square.shown.count() {
            Some(1) if right > 1 => Some(true),
            Some(shown) if (right.min(1)..=right).contains(&shown) => None,
            _ => Some(false),
        }
    });
    let claim = study.surveyed(Symptom::Count, claim, ENOUGH)?;
    let survey = study.survey(Symptom::Count)?;
    let ones = survey
        .iter()
        .flat_map(|trial| trial.grids())
        .flat_map(Grid::counts)
        .filter(|&(_, count)| count == 1);
    let text = "A lone mine is always counted, but several around one square can count as one.";
    (ones.count() >= LONE_MINES)
        .then(|| Diagnosis::new(claim, text).explains(Effect::Hides(Symptom::Count)))
}
