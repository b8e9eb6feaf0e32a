use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spelling, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("prints-list"),
    advice: &[
        (Family::Any, "Print a row's cells, and not the list that holds them."),
        (Family::Python, "print(*row, sep=\"\") does that, for numbers too."),
        (Family::JavaScript, "row.join(\"\") makes them one string."),
    ],
    manual: Manual {
        summary: "Prints a row as a list, with brackets",
        language: Family::Python,
        wrong: "print(row)",
        right: "print(*row, sep=\"\")",
    },
    detect: |study, trial| layout::detect_shape(study, trial, find),
    ..Cause::WRONG
};

fn find(trial: &Trial) -> Option<Spot> {
    let row = layout::rows(trial).find(|row| row.spelling == Spelling::List)?;
    Some(row.spot("The squares are printed as a list, with its brackets."))
}
