use std::rc::Rc;

use crate::judge::claims::{Advice, Cause, Diagnosis, Family, Manual, Study};
use crate::judge::compare::{self, CrashKind, Kind, Spot, Trial};
use crate::judge::lab::probes;
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    id: Some("ignores-input"),
    advice: &[(
        Family::Any,
        "Read the fields from standard input, and not from a file or from the source.",
    )],
    manual: Manual {
        summary: "Reads a file, or prints the same for every input",
        language: Family::Python,
        wrong: "lines = open(\"input.txt\").readlines()",
        right: "lines = sys.stdin.readlines()",
    },
    detect,
    ..Cause::WRONG
};

pub const USES_FILES: Advice = &[(Family::Any, "Read standard input, and print the answer.")];

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    if !study.is_first() {
        return None;
    }
    let diagnosis = wants_a_file(study, trial).or_else(|| prints_the_same(study, trial))?;
    Some(diagnosis.spoils_all_inputs())
}

fn wants_a_file(study: &Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    // A program that catches the error may print it, and end well.
    let text = match compare::Crash::find(&trial.run.errors, &study.lab.sources)?.kind? {
        _ if trial.sample(0).is_some() => return None,
        CrashKind::MissingFile => "It tries to open a file that is not there.",
        CrashKind::MissingArgument => "It expects an argument, and is given none.",
        _ => return None,
    };
    Some(
        Diagnosis::of_run(trial, Spot::default(), text)
            .advice(USES_FILES)
            .unless(|other| other.sample(0).is_some()),
    )
}

fn prints_the_same(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    // A title alone would be the same for every input, too.
    let says_more =
        trial.reading.pieces.iter().any(|piece| matches!(piece.kind, Kind::Symbols | Kind::Words));
    if !says_more || !matches!(trial.run.end, End::Exit(_)) || trial.crash.is_some() {
        return None;
    }
    for field in probes::other_sizes(study.dialect) {
        if study.lab.run_alone(&field)?.text != trial.text || [field] == *trial.fields {
            return None;
        }
    }
    let text = trial.text.clone();
    let diagnosis = Diagnosis::of_run(
        trial,
        Spot::default(),
        "The output is the same for every input that was tried.",
    );
    Some(diagnosis.unless(move |other| other.text != text))
}
