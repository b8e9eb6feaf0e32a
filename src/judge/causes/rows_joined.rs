use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Shape, Spelling, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("rows-joined"),
    advice: &[(Family::Any, "Print a newline after each row, inside the loop over the rows.")],
    manual: Manual {
        summary: "Prints a field on one line",
        language: Family::C,
        wrong: "for (y = 0; y < n; y++) printf(\"%s\", row[y]);",
        right: "for (y = 0; y < n; y++) printf(\"%s\\n\", row[y]);",
    },
    detect: |study, trial| layout::detect_shape(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    let is_joined = |row: &layout::Row<'_>| {
        row.spelling != Spelling::List && trial.fields[row.field].rows() > 1
    };
    let row =
        layout::rows(trial).find(is_joined).filter(|_| trial.reading.shape == Shape::Joined)?;
    Some(row.spot("All rows of a field stand on one line."))
}
