use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("blank-before-first"),
    advice: &[(
        Family::Any,
        "Where fields have an empty line between them, print it only from the second field on.",
    )],
    manual: Manual {
        summary: "Starts with an empty line",
        language: Family::Python,
        wrong: "print()",
        right: "if number > 1:\n    print()",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    let heading = trial.headings().next().filter(|heading| trial.number(heading.field) == 1)?;
    let &at = trial.blanks(&heading)?.above_title.first()?;
    Some(Spot::at_piece(0, at, "An empty line comes before the first field."))
}
