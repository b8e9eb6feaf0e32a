use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial, digits, numbers_zeroed};
use crate::words::quoted;

pub static CAUSE: Cause = Cause {
    id: Some("wrong-number"),
    advice: &[
        (
            Family::Any,
            "Look at the counter: it starts at 1, outside the loop, and goes up by 1 for each \
             field.",
        ),
        (Family::Java, "\"#\" + i + 1 joins the digits; write (i + 1)."),
        (Family::JavaScript, "\"#\" + i + 1 joins the digits; write (i + 1)."),
    ],
    manual: Manual {
        summary: "Misnumbers the title",
        language: Family::Java,
        wrong: "println(\"Field #\" + i + 1 + \":\");",
        right: "println(\"Field #\" + (i + 1) + \":\");",
    },
    detect: |study, trial| layout::detect_in(study, trial, find, (find(trial)?.field + 1).max(3)),
    ..Cause::WRONG
};

fn find(trial: &Trial) -> Option<Spot> {
    // If the first is missing, each title may stand below its field.
    trial.title(0)?;
    layout::titles(trial).find_map(|(field, at, text, right)| {
        let right = right.as_bytes();
        // Without its rows, a title may have run into them, or stand above no field at all.
        trial.sample(field)?;
        let has_as_many_numbers = digits(&numbers_zeroed(text)) == digits(&numbers_zeroed(right));
        let description =
            || format!("The title is {} where {} belongs.", quoted(text), quoted(right));
        (has_as_many_numbers && digits(text) != digits(right))
            .then(|| Spot::at_piece(field, at, description()))
    })
}
