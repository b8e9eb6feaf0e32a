use crate::board::Hint;
use crate::judge::claims::{Cause, Claim, Diagnosis, ENOUGH, Study, Symptom};

pub static CAUSE: Cause = Cause {
    id: Some("echoes-input"),
    advice: "Check that the counting is called, and that it changes the array that is printed, and \
         not a copy.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let claim = Claim::of_squares(|grid, square| {
        let cell = if square.right == Hint::Mine { grid.dialect.mine } else { grid.dialect.safe };
        if grid.printed(square) != [cell] {
            Some(false)
        } else {
            (square.right.count() > Some(0)).then_some(true)
        }
    });
    let claim = study.surveyed(Symptom::Count, claim, ENOUGH)?;
    Some(
        Diagnosis::new(claim, "The field is printed just as it was read, with no count in it.")
            .hides_squares(),
    )
}
