use std::rc::Rc;

use crate::judge::claims::{Cause, Claim, Diagnosis, Family, Manual, PLENTY, Study, Symptom};
use crate::judge::compare::Trial;

pub static CAUSE: Cause = Cause {
    id: Some("all-mines"),
    advice: &[
        (Family::Any, "Look at the test for a mine: it is true for every square."),
        (Family::C, "One = in an 'if' assigns, where == compares."),
    ],
    manual: Manual {
        summary: "Prints every square as a mine",
        language: Family::C,
        wrong: "if (grid[y][x] = '*')",
        right: "if (grid[y][x] == '*')",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let claim = Claim::of_squares(|sample, square| {
        Some(sample.printed(square) == [sample.dialect.answer_mine])
    });
    let claim = study.surveyed(trial, Symptom::Mine, claim, PLENTY)?;
    Some(Diagnosis::new(claim, "Every square is printed as a mine.").hides_squares())
}
