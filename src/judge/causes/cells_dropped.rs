use std::rc::Rc;

use crate::judge::claims::{Cause, Diagnosis, Effect, Family, Manual, Study, Symptom, layout};
use crate::judge::compare::{Shape, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("cells-dropped"),
    advice: &[(
        Family::Any,
        "Look for a loop that stops one short, or for trimming that takes more than the newline \
         from a row.",
    )],
    manual: Manual {
        summary: "Leaves out the last row or column",
        language: Family::Python,
        wrong: "for x in range(columns - 1):",
        right: "for x in range(columns):",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    // A field of one row or one column has nothing left that could be found.
    Some(layout::detect_shape(study, trial, find)?.explains(Effect::Hides(Symptom::Rows)))
}

fn find(trial: &Trial) -> Option<Spot> {
    let description = match trial.reading.shape {
        Shape::Short { row: true, column: true } => {
            "The last row and the last column are not printed."
        }
        Shape::Short { row: true, .. } => "The last row is not printed.",
        Shape::Short { .. } => "The last column is not printed.",
        _ => return None,
    };
    let heading = trial.headings().find(|heading| !heading.block.pieces.is_empty())?;
    Some(Spot::at_piece(heading.field, heading.block.pieces.end - 1, description))
}
