use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("no-blank-between"),
    advice: &[(Family::Any, "Print one empty line before each field but the first.")],
    manual: Manual {
        summary: "Has no empty line between two fields",
        language: Family::Python,
        wrong: "print(f\"Field #{number}:\")",
        right: "if number > 1:\n    print()\nprint(f\"Field #{number}:\")",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    let heading = trial.headings().find(|heading| {
        trial.blanks(heading).is_some_and(|blanks| blanks.above_title.len() < blanks.wanted)
    })?;
    let at = heading.title.unwrap_or(heading.block.pieces.start);
    Some(Spot::at_piece(heading.field, at, "No empty line stands between two fields."))
}
