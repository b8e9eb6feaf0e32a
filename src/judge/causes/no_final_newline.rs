use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("no-final-newline"),
    advice: &[(Family::Any, "End every row with a newline, the last one too.")],
    manual: Manual {
        summary: "Does not end its last line",
        language: Family::Python,
        wrong: "sys.stdout.write(\"\\n\".join(rows))",
        right: "print(\"\\n\".join(rows))",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    let (tail, wanted) = layout::end(trial)?;
    let last = trial.reading.pieces.len().checked_sub(1)?;
    let is_open = tail.len() <= wanted && trial.ends_well() && !trial.text.ends_with(b"\n");
    is_open.then(|| {
        Spot::at_piece(trial.fields.len() - 1, last, "The last line has no newline at its end.")
    })
}
