use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial};
use crate::words::counted;

pub static CAUSE: Cause = Cause {
    id: Some("extra-blank-between"),
    advice: &[(
        Family::Any,
        "Look for an empty line that is printed both before and after a field, or a \"\\n\" \
         given to a function that adds its own.",
    )],
    manual: Manual {
        summary: "Has too many empty lines between two fields",
        language: Family::Python,
        wrong: "print(\"\\n\")",
        right: "print()",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    trial.headings().filter(|heading| trial.number(heading.field) > 1).find_map(|heading| {
        let blanks = trial.blanks(&heading)?;
        let &at = blanks.above_title.get(blanks.wanted)?;
        let count = counted(blanks.above_title.len(), "empty line");
        Some(Spot::at_piece(
            heading.field,
            at,
            format!("Between two fields it prints {count}, and not {}.", blanks.wanted),
        ))
    })
}
