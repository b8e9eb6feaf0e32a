use std::rc::Rc;

use crate::judge::claims::{Cause, Diagnosis, Family, Manual, Study, layout};
use crate::judge::compare::{Kind, Spot, Trial};
use crate::words::quoted;

pub static CAUSE: Cause = Cause {
    id: Some("no-title"),
    advice: &[(Family::Any, "Print the title on a line of its own above each field.")],
    manual: Manual {
        summary: "Prints no title",
        language: Family::Python,
        wrong: "show(field)",
        right: "print(f\"Field #{number}:\")\nshow(field)",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    // With one field, a line that only has the number 1 in it may be anything.
    let is_certain =
        |trial: &Trial, at| trial.piece(at).kind == Kind::Title || trial.reading.blocks.len() > 1;
    let has_title = move |trial: &Trial| {
        trial.sample(0).is_some() && trial.title(0).is_some_and(|at| is_certain(trial, at))
    };
    Some(layout::detect_in(study, trial, find, 3)?.unless(has_title))
}

fn find(trial: &Trial) -> Option<Spot> {
    let heading = trial.headings().find(|heading| heading.title.is_none())?;
    let right = trial.dialect.title(trial.number(heading.field))?;
    let description = format!("The title {} is missing above the rows.", quoted(right.as_bytes()));
    Some(Spot::at_piece(heading.field, heading.block.pieces.start, description))
}
