use crate::judge::claims::{Cause, Claim, Diagnosis, Family, PLENTY, Study, Symptom};

pub static CAUSE: Cause = Cause {
    id: Some("all-mines"),
    advice: "Look at the test for a mine: it is true for every square.",
    tips: &[(Family::C, "One = in an 'if' assigns, where == compares.")],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let claim =
        Claim::of_squares(|grid, square| Some(grid.printed(square) == [grid.dialect.answer_mine]));
    let claim = study.surveyed(Symptom::Mine, claim, PLENTY)?;
    Some(Diagnosis::new(claim, "Every square is printed as a mine.").hides_squares())
}
