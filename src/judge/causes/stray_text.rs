use std::rc::Rc;

use crate::judge::claims::{Cause, Diagnosis, Effect, Family, Manual, Study, layout};
use crate::judge::compare::{Kind, Spot, Trial, numbers_zeroed};
use crate::words::quoted;

pub static CAUSE: Cause = Cause {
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
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    Some(layout::detect(study, trial, find)?.explains(Effect::StrayText))
}

fn find(trial: &Trial) -> Option<Spot> {
    let above = trial.headings().map(|heading| (heading.field, heading.texts));
    let tail = trial.tail().filter(|_| !trial.run.end.is_stopped());
    let below = tail.map(|tail| (trial.fields.len() - 1, trial.texts(tail).collect()));
    let line = above.chain(below).find_map(|(field, texts): (_, Vec<_>)| {
        // More rows, or more titles, are another fault than a prompt is.
        let is_answer = |&at: &usize| {
            trial.looks_like_row(at)
                || (trial.piece(at).kind == Kind::Title && trial.title(field).is_none())
                || trial.title(field).is_some_and(|title| trial.have_same_words(at, title))
        };
        let &at =
            texts.first().filter(|_| !texts.iter().any(is_answer) && !trial.has_extra_rows())?;
        Some((field, at, trial.text_of(at)))
    });
    // What follows a title on its line is told as that title's fault.
    let has_right_titles = || {
        layout::titles(trial)
            .all(|(_, _, text, right)| numbers_zeroed(text) == numbers_zeroed(right.as_bytes()))
    };
    let prefix =
        || layout::rows(trial).find(|row| !row.prefix.is_empty()).filter(|_| has_right_titles());
    let (field, at, text) =
        line.or_else(|| prefix().map(|row| (row.field, row.piece, row.prefix)))?;
    let description =
        format!("The output has {}, which is no part of the answer.", quoted(text.trim_ascii()));
    Some(Spot::at_piece(field, at, description))
}
