use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("blank-after-last"),
    advice: &[(
        Family::Any,
        "Where fields have an empty line between them, print it before each field but the \
         first, and not after each.",
    )],
    manual: Manual {
        summary: "Ends with an empty line too many",
        language: Family::Python,
        wrong: "show(field)\nprint()",
        right: "if number > 1:\n    print()\nshow(field)",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    let (mut tail, wanted) = layout::end(trial)?;
    let at = tail
        .nth(wanted)
        .filter(|&at| trial.piece(at).is_blank() && trial.piece(at).has_line_end)?;
    let description = match wanted {
        0 => "An empty line follows the last field.",
        _ => "More than one empty line follows the last field.",
    };
    Some(Spot::at_piece(trial.fields.len() - 1, at, description))
}
