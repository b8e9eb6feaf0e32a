use crate::board::Hint;
use crate::judge::claims::{Cause, Claim, Diagnosis, Family, PLENTY, Study, Symptom};
use crate::judge::compare::Trial;

pub static CAUSE: Cause = Cause {
    id: Some("nothing-counted"),
    advice: "Check that the rows are read, that the counting runs, that its test for a mine can \
         be true, and that its result is what is printed.",
    tips: &[(Family::Java, "Compare strings with equals(), and not with ==.")],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let claim = Claim::of_squares(|_, square| match square.right {
        Hint::Mine if !square.is_wrong() => None,
        _ => Some(square.shows(0)),
    });
    // A few zeros could also come from an edge or a direction that is missed.
    let claim = study.surveyed(Symptom::Count, claim, PLENTY)?;
    let shows_mines = |trial: &Trial| {
        trial.squares().any(|(_, square)| square.right == Hint::Mine && !square.is_wrong())
    };
    let diagnosis = match shows_mines(trial) {
        true => Diagnosis::new(claim, "Every count is 0, however many mines are near."),
        false => Diagnosis::new(claim, "Every square shows a count of 0, the mines too.")
            .unless(shows_mines),
    };
    Some(diagnosis.hides_squares())
}
