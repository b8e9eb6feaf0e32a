use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spot, Trial, numbers_zeroed};
use crate::words::quoted;

pub static CAUSE: Cause = Cause {
    id: Some("wrong-title"),
    advice: &[
        (
            Family::Any,
            "Compare the title letter by letter, with its capitals, spaces and punctuation, and \
             end its line.",
        ),
        (Family::Python, "A comma in print adds a space."),
    ],
    manual: Manual {
        summary: "Misspells the title",
        language: Family::Python,
        wrong: "print(\"Field #\", number, \":\")",
        right: "print(f\"Field #{number}:\")",
    },
    detect: |study, trial| layout::detect_in(study, trial, find, 3),
    ..Cause::WRONG
};

fn find(trial: &Trial) -> Option<Spot> {
    layout::titles(trial).find_map(|(field, at, text, right)| {
        let piece = trial.piece(at);
        let description = if numbers_zeroed(text) != numbers_zeroed(right.as_bytes()) {
            format!("The title is {} where {} belongs.", quoted(text), quoted(right.as_bytes()))
        } else if !piece.has_line_end && piece.span.end < trial.text.len() {
            "No line end follows the title.".into()
        } else {
            return None;
        };
        Some(Spot::at_piece(field, at, description))
    })
}
