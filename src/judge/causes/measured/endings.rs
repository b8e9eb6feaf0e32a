//! Crashes, and runs that had to be stopped.

use std::rc::Rc;

use crate::board::Field;
use crate::judge::claims::{Cause, Claim, Diagnosis, Family, Inputs, Study, Symptom, Tips};
use crate::judge::compare::{CrashKind, Spot, Trial};
use crate::judge::lab::probes;
use crate::judge::solution::End;

pub static OUT_OF_BOUNDS: Cause = Cause {
    id: Some("out-of-bounds"),
    advice: "Print the index and the length of the array just before it is used. An array of n has \
         the indices 0 to n - 1.",
    tips: &[
        (Family::C, "A square at the edge has neighbours outside the field."),
        (Family::Java, SHORT_ROW),
        (Family::JavaScript, SHORT_ROW),
        (Family::Python, SHORT_ROW),
    ],
    detect: out_of_bounds,
    ..Cause::WRONG
};

const SHORT_ROW: &str = "It may be shorter than you think if a row was read or split wrongly.";

const MAY_BE_WHY: &str =
    "On this input it uses an index outside an array. That may or may not be why it fails.";

const AT_THE_EDGE: &str = "With other mines it does not crash, so look at how neighbours are \
     reached: each needs 0 <= row < rows and 0 <= column < columns, tested before it is used.";

const TOO_SMALL: &str = "It crashes on large fields, so look at the sizes of the arrays. With \
     a border, each side needs two places more than the largest field has.";

/// A field with a side of at least this counts as large.
const LARGE_SIDE: usize = 50;

fn out_of_bounds(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    if trial.run.end.is_stopped() || study.known.first_unexplained(trial).is_none() {
        return None;
    }
    let text = "It uses an index outside an array.";
    let crash = same_ending(trial);
    let has_crashed = study.known.find(trial, Symptom::Ending).is_some();
    if has_crashed && trial.crash_kind() == Some(CrashKind::Index) {
        let advice = index_advice(study, trial);
        return Some(Diagnosis { advice, ..Diagnosis::new(crash, text) });
    }
    // C and C++ go on after such an index, so only a build with memory checks can tell.
    if !has_stray_index(study, trial) {
        return None;
    }
    let known = study.known.clone();
    let is_wrong = move |other: &Trial| Some(known.first_unexplained(other)?.1);
    let claim = if has_crashed { crash } else { Claim::seen(is_wrong) };
    let shows = |other: &Trial| {
        claim.spot(other).filter(|_| other.ends_like(trial) && study.known.admits(&other.fields))
    };
    let (small, _) = study.lab.shrink(Rc::clone(trial), claim.spot(trial)?, &shows);
    let example = if has_stray_index(study, &small) { &small } else { trial };
    let is_certain = has_crashed && !study.lab.is_harmless_elsewhere(&example.fields);
    let advice = has_crashed.then(|| index_advice(study, example)).flatten();
    let diagnosis =
        Diagnosis::new(claim, if is_certain { text } else { MAY_BE_WHY }).example(example);
    // Such an index can do anything to the answer, so what is left is not told again.
    Some(Diagnosis { advice, quotes_sanitizer: true, ..diagnosis }.hides_answer())
}

/// Whether a build with memory checks finds such an index on the input of `trial`.
pub fn has_stray_index(study: &mut Study<'_, '_>, trial: &Trial) -> bool {
    checked_kind(study, trial) == Some(CrashKind::Index)
}

fn checked_kind(study: &mut Study<'_, '_>, trial: &Trial) -> Option<CrashKind> {
    study.lab.memory_error(&trial.fields)?.0.kind
}

/// A program looks around either each safe square or each mine. So if it survives only one of a full
/// and an empty field, the bad index is a neighbour's.
fn index_advice(study: &mut Study<'_, '_>, trial: &Trial) -> Option<&'static str> {
    let is_large = |field: &Field| field.rows().max(field.columns()) >= LARGE_SIDE;
    let mut crashes = study.lab.remembered().iter().filter(|other| !other.ends_well());
    if crashes.all(|crash| crash.fields.iter().any(is_large)) {
        return Some(TOO_SMALL);
    }
    let field = &trial.fields[trial.reading.blocks.len().min(trial.fields.len() - 1)];
    let mut gets_through = |mine| {
        let other = study.lab.run_alone(&probes::filled(field.rows(), field.columns(), mine))?;
        Some(other.ends_well())
    };
    let (with_mines, without) = (gets_through(true), gets_through(false));
    (with_mines? != without?).then_some(AT_THE_EDGE)
}

/// A crash, or a run that had to be stopped.
pub static ENDING: Cause = Cause { detect: ending, ..Cause::WRONG };

const ENDLESS: &str = "It may be in an endless loop. Look for a loop whose variable never \
     changes, and for one that goes on reading when the input has ended.";
const FLOOD: &str = "Look for debug output, for text that is never emptied between rows, or \
     for a loop that goes on when reading fails.";
const FULL_FILES: &str = "Look for a loop that writes to a file, or makes new ones, and never \
     ends.";
const MEMORY: &str = "Look for a list that grows in a loop that never ends, or an array whose \
     size was read wrongly.";
const TOO_MUCH_READ: &str = "It asks for more input than there is. Check how much each read \
     takes: a square, a row or a line.";
const SECOND_SCANNER: Tips = &[(Family::Java, "A second Scanner misses what the first has taken.")];
const READS_AFTER_ANSWER: &str = "It reads once more when the input has ended, as a closing \
     'Press Enter' does. Take that out, with its prompt.";
const FULL_STACK: &str = "Look for a function that calls itself, and does not stop in time, or \
     for a very large array inside a function.";
const STRAY_MEMORY: &str = "Print each index and pointer just before it is used.";

fn ending(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    study.known.find(trial, Symptom::Ending)?;
    let kind = match trial.run.end {
        End::Signal(_) if trial.crash.is_none() => checked_kind(study, trial),
        _ => trial.crash_kind(),
    };
    let mut alike = study.lab.remembered().iter().filter(|run| run.ends_like(trial));
    let has_many =
        alike.clone().any(|run| run.fields.len() > 1) || !study.dialect.has_many_fields();
    let is_late = has_many && alike.all(|run| run.is_complete());
    let diagnosis = Diagnosis::new(same_ending(trial), "");
    let diagnosis = match (trial.run.end, kind) {
        (End::TimeLimit, _) => diagnosis.advice(ENDLESS),
        (End::OutputLimit, _) => diagnosis.advice(FLOOD),
        (End::FileLimit, _) => diagnosis.advice(FULL_FILES),
        (End::MemoryLimit, _) => diagnosis.advice(MEMORY),
        (_, Some(CrashKind::Index)) => {
            diagnosis.advice(index_advice(study, trial).unwrap_or(OUT_OF_BOUNDS.advice))
        }
        (_, Some(CrashKind::EndOfInput)) if is_late => diagnosis.advice(READS_AFTER_ANSWER),
        (_, Some(CrashKind::EndOfInput)) => {
            Diagnosis { tips: SECOND_SCANNER, ..diagnosis.advice(TOO_MUCH_READ) }
        }
        (_, Some(CrashKind::Stack)) => diagnosis.advice(FULL_STACK),
        (End::SEGMENTATION_FAULT, _) => diagnosis.advice(STRAY_MEMORY),
        _ => diagnosis,
    };
    // A program that reads too much of one plain field would fail in a new way on each input.
    let runs_out = |trial: &Trial| trial.crash_kind() == Some(CrashKind::EndOfInput);
    let plain = runs_out(trial).then(|| study.lab.run_alone(&probes::first(study.dialect)));
    Some(match plain.flatten().filter(|plain| runs_out(plain)) {
        Some(_) if is_late => diagnosis,
        Some(plain) if plain.is_complete() => diagnosis.spoils_all_but(Inputs::OneField),
        Some(_) => diagnosis.spoils_all_inputs(),
        None => diagnosis,
    })
}

/// The claim that the program can end as it does in `trial`.
fn same_ending(trial: &Rc<Trial>) -> Claim {
    let trial = Rc::clone(trial);
    Claim::seen(move |other| {
        // Not said of a signal, since the memory may have been misused long before that.
        let is_late =
            trial.has_answered() && other.is_complete() && matches!(other.run.end, End::Exit(_));
        let description = if is_late { "By then it has answered every field." } else { "" }.into();
        other
            .ends_like(&trial)
            .then(|| Spot { description, ..Spot::at_field(other.reading.blocks.len()) })
    })
}
