use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("cell-spacing"),
    advice: &[
        (Family::Any, "Put between a row's cells just what the format has there."),
        (
            Family::Python,
            "print(*row) puts spaces between them, and print(*row, sep=\"\") does not.",
        ),
    ],
    manual: Manual {
        summary: "Has spaces between cells where none belong, or lacks them",
        language: Family::Python,
        wrong: "print(*row)",
        right: "print(*row, sep=\"\")",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    layout::rows(trial).find_map(|row| Some(row.spot(row.spacing_fault(trial)?)))
}
