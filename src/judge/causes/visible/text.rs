//! Titles and other text, which can be seen even where the rows cannot be read.

use crate::judge::claims::{Cause, Claim, Diagnosis, Effect, Family, Symptom};
use crate::judge::compare::Slip;
use crate::judge::lab::probes;

pub static WRONG_TITLE: Cause = Cause {
    id: Some("wrong-title"),
    advice: "Compare the title letter by letter, with its capitals, spaces and punctuation, and \
         end its line.",
    tips: &[(Family::Python, "A comma in print adds a space.")],
    detect: |study| study.slip(Slip::WrongTitle),
    ..Cause::WRONG
};

pub static WRONG_NUMBER: Cause = Cause {
    id: Some("wrong-number"),
    advice: "Look at the counter: it starts at 1, outside the loop, and goes up by 1 for each \
         field.",
    tips: &[
        (Family::Java, "\"#\" + i + 1 joins the digits; write (i + 1)."),
        (Family::JavaScript, "\"#\" + i + 1 joins the digits; write (i + 1)."),
    ],
    detect: |study| {
        // A counter may go wrong later than any probe shows, but not by the mines of a field.
        let count = (study.trial.slip(Slip::WrongNumber)?.field + 1).max(3);
        let claim = Claim::seen(|trial| trial.slip(Slip::WrongNumber));
        let plain: Vec<_> = probes::plain(study.dialect).into_iter().cycle().take(count).collect();
        (study.recurs(&claim, &plain) != Some(false)).then(|| Diagnosis::new(claim, ""))
    },
    ..Cause::WRONG
};

pub static NO_TITLE: Cause = Cause {
    id: Some("no-title"),
    advice: "Print the title on a line of its own above each field.",
    detect: |study| {
        Some(
            study
                .slip(Slip::NoTitle)?
                .unless(|trial| trial.grids().count() > 1 && trial.title(0).is_some()),
        )
    },
    ..Cause::WRONG
};

pub static TERMINATOR_AS_FIELD: Cause = Cause {
    id: Some("terminator-as-field"),
    advice: "Test for '0 0' right after reading the sizes, and stop before anything is printed for \
         it.",
    detect: |study| study.slip(Slip::TitleForZeros),
    ..Cause::WRONG
};

pub static STRAY_TEXT: Cause = Cause {
    id: Some("stray-text"),
    advice: "Remove prompts and debug output, or send them to standard error.",
    tips: &[(Family::Python, "input(\"Size: \") prints its text.")],
    detect: |study| Some(study.slip(Slip::StrayText)?.explains(Effect::StrayText)),
    ..Cause::WRONG
};

pub static PRINTS_LIST: Cause = Cause {
    id: Some("prints-list"),
    advice: "Print a row's cells, and not the list that holds them.",
    tips: &[
        (Family::Python, "print(*row, sep=\"\") does that, for numbers too."),
        (Family::JavaScript, "row.join(\"\") makes them one string."),
    ],
    detect: |study| {
        let diagnosis = study.slip(Slip::List)?;
        // A language may wrap or shorten a long list.
        Some(diagnosis.explains(Effect::Hides(Symptom::Rows)))
    },
    ..Cause::WRONG
};
