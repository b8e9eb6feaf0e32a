//! Titles and other text, which can be seen even where the rows cannot be read.

use crate::judge::claims::{Cause, Claim, Diagnosis, Effect, Experiment, Family, Manual, Symptom};
use crate::judge::compare::Slip;
use crate::judge::lab::probes;

pub static WRONG_TITLE: Cause = Cause {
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
    detect: |study, _| study.slip(Slip::WrongTitle),
    ..Cause::WRONG
};

pub static WRONG_NUMBER: Cause = Cause {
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
    detect: |study, trial| {
        // A counter may go wrong later than any probe shows, but not by the mines of a field.
        let count = (trial.slip(Slip::WrongNumber)?.field + 1).max(3);
        let claim = Claim::seen(|trial| trial.slip(Slip::WrongNumber));
        let plain: Vec<_> = probes::plain(study.dialect).into_iter().cycle().take(count).collect();
        (study.experiment(&claim, &plain) != Experiment::Refuted).then(|| Diagnosis::new(claim, ""))
    },
    ..Cause::WRONG
};

pub static NO_TITLE: Cause = Cause {
    id: Some("no-title"),
    advice: &[(Family::Any, "Print the title on a line of its own above each field.")],
    manual: Manual {
        summary: "Prints no title",
        language: Family::Python,
        wrong: "show(field)",
        right: "print(f\"Field #{number}:\")\nshow(field)",
    },
    detect: |study, _| {
        Some(
            study
                .slip(Slip::NoTitle)?
                .unless(|trial| trial.samples().count() > 1 && trial.title(0).is_some()),
        )
    },
    ..Cause::WRONG
};

pub static TERMINATOR_AS_FIELD: Cause = Cause {
    id: Some("terminator-as-field"),
    advice: &[(
        Family::Any,
        "Test for '0 0' right after reading the sizes, and stop before anything is printed for it.",
    )],
    manual: Manual {
        summary: "Prints a title for `0 0`",
        language: Family::Python,
        wrong: "n, m = input().split()\nif n == 0: break",
        right: "n, m = map(int, input().split())\nif n == 0: break",
    },
    detect: |study, _| study.slip(Slip::TitleForZeros),
    ..Cause::WRONG
};

pub static STRAY_TEXT: Cause = Cause {
    id: Some("stray-text"),
    advice: &[
        (Family::Any, "Remove prompts and debug output, or send them to standard error."),
        (Family::Python, "input(\"Size: \") prints its text."),
    ],
    manual: Manual {
        summary: "Prints prompts or debug output",
        language: Family::Python,
        wrong: "size = input(\"Size: \")",
        right: "size = input()",
    },
    detect: |study, _| Some(study.slip(Slip::StrayText)?.explains(Effect::StrayText)),
    ..Cause::WRONG
};

pub static PRINTS_LIST: Cause = Cause {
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
    detect: |study, _| {
        let diagnosis = study.slip(Slip::List)?;
        // A language may wrap or shorten a long list.
        Some(diagnosis.explains(Effect::Hides(Symptom::Rows)))
    },
    ..Cause::WRONG
};
