use std::rc::Rc;

use crate::format::Dialect;
use crate::judge::claims::{Cause, Diagnosis, Effect, Family, Manual, Study, Symptom, layout};
use crate::judge::compare::{Shape, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("extra-cells"),
    advice: &[(
        Family::Any,
        "Look at the loop that prints: from 0, it has to stop before the size, with < and not \
         <=.",
    )],
    manual: Manual {
        summary: "Prints a row or a column too many",
        language: Family::C,
        wrong: "for (x = 0; x <= m; x++)",
        right: "for (x = 0; x < m; x++)",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    // In a narrow field, the extra squares look like any other number.
    Some(layout::detect_shape(study, trial, find)?.explains(Effect::Hides(Symptom::Rows)))
}

fn find(trial: &Trial) -> Option<Spot> {
    let heading = trial.headings().next()?;
    let rows = heading.block.pieces.clone();
    // A sign that the format does not use is other text, and comes from no loop over the squares.
    let Dialect { mine, safe, answer_mine, zero, .. } = trial.dialect;
    let is_sign =
        |byte: &u8| byte.is_ascii_punctuation() && ![mine, safe, answer_mine, zero].contains(byte);
    let ends_in_sign = |at| trial.text_of(at).trim_ascii_end().last().is_some_and(is_sign);
    let is_wide = trial.reading.shape == Shape::Wide && !rows.clone().all(ends_in_sign);
    let (at, description) = match (trial.has_extra_rows(), is_wide) {
        (true, true) => {
            (rows.end, "Each field has a row too many, and each row a square too many.")
        }
        (true, false) => (rows.end, "Each field has a row too many at its end."),
        (false, true) => (rows.start, "Each row has a square too many at its end."),
        (false, false) => return None,
    };
    Some(Spot::at_piece(heading.field, at, description))
}
