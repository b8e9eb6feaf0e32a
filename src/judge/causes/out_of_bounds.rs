use std::rc::Rc;

use super::unnamed;
use crate::board::Field;
use crate::judge::claims::{Advice, Cause, Diagnosis, Family, Manual, Study, Symptom};
use crate::judge::compare::{CrashKind, Spot, Trial};
use crate::judge::lab::probes;

pub static CAUSE: Cause = Cause {
    id: Some("out-of-bounds"),
    advice: &[
        (
            Family::Any,
            "Print the index and the length of the array just before that line. An array of n \
             has the indices 0 to n - 1.",
        ),
        (Family::C, "A square at the edge has neighbours outside the field."),
        (Family::Java, SHORT_ROW),
        (Family::JavaScript, SHORT_ROW),
        (Family::Python, SHORT_ROW),
    ],
    manual: Manual {
        summary: "Uses an index outside an array",
        language: Family::Python,
        wrong: "if rows[y][x] == \"*\" and y < n:",
        right: "if y < n and rows[y][x] == \"*\":",
    },
    detect,
    ..Cause::WRONG
};

const SHORT_ROW: &str = "It may be shorter than you think if a row was read or split wrongly.";

const AT_THE_EDGE: Advice = &[(
    Family::Any,
    "With other mines it does not crash, so look at how neighbours are reached: each needs 0 <= \
     row < rows and 0 <= column < columns, tested before it is used.",
)];

const TOO_SMALL: Advice = &[(
    Family::Any,
    "It crashes on large fields, so look at the sizes of the arrays. With a border, each \
     side needs two places more than the largest field has.",
)];

/// A field with a side of at least this counts as large.
const LARGE_SIDE: usize = 50;

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    if trial.run.end.is_stopped() || study.known.first_unexplained(trial).is_none() {
        return None;
    }
    let text = "It uses an index outside an array.";
    let crash = unnamed::same_ending(trial);
    let has_crashed = study.known.find(trial, Symptom::Ending).is_some();
    if has_crashed && trial.crash_kind() == Some(CrashKind::Index) {
        return Some(Diagnosis::new(crash, text).advice(advice(study, trial)));
    }
    // C and C++ go on after such an index, so only a build with memory checks can tell.
    if !has_stray_index(study, trial) {
        return None;
    }
    let diagnosis = if has_crashed {
        let known = study.known;
        let shows = |other: &Trial| crash.spot(other).filter(|_| known.admits(&other.fields));
        let (small, _) = study.lab.shrink(Rc::clone(trial), crash.spot(trial)?, &shows);
        let example = if has_stray_index(study, &small) { &small } else { trial };
        Diagnosis::new(crash, text).example(example).advice(advice(study, example))
    } else {
        let side = study.side(1);
        let small = [
            probes::filled(side, side, false),
            probes::filled(side, side, true),
            probes::first(study.dialect),
        ];
        let small = small.iter().find_map(|field| {
            study.lab.run_alone(field).filter(|small| has_stray_index(study, small))
        });
        let text = "On this input it uses an index outside an array. That may or may not be why \
             other squares are wrong.";
        Diagnosis::of_run(small.as_ref().unwrap_or(trial), Spot::default(), text)
    };
    Some(Diagnosis { quotes_sanitizer: true, ..diagnosis })
}

/// Whether a build with memory checks finds such an index on the input of `trial`.
pub fn has_stray_index(study: &mut Study<'_, '_>, trial: &Trial) -> bool {
    study.lab.memory_error_kind(&trial.fields) == Some(CrashKind::Index)
}

/// A program looks around each safe square or around each mine, so a field with none of those
/// spares it the edge. If that does not help, the index goes wrong elsewhere.
pub fn advice(study: &mut Study<'_, '_>, trial: &Trial) -> Advice {
    let is_large = |field: &Field| field.rows().max(field.columns()) >= LARGE_SIDE;
    let mut crashes = study.lab.remembered().iter().filter(|other| !other.ends_well());
    if crashes.all(|crash| crash.fields.iter().any(is_large)) {
        return TOO_SMALL;
    }
    let field = &trial.fields[trial.reading.blocks.len().min(trial.fields.len() - 1)];
    let mut gets_through = |mine| {
        study
            .lab
            .run_alone(&probes::filled(field.rows(), field.columns(), mine))
            .map(|other| other.ends_well())
    };
    match (gets_through(true), gets_through(false)) {
        (Some(true), Some(false)) | (Some(false), Some(true)) => AT_THE_EDGE,
        _ => CAUSE.advice,
    }
}
