use std::rc::Rc;

use crate::judge::claims::{Cause, Claim, Diagnosis, Study};
use crate::judge::compare::{self, CrashKind, Kind, Spot, Trial};
use crate::judge::lab::probes;
use crate::judge::profile::{ShownField, shown_fields};
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    id: Some("ignores-input"),
    advice: "Read the fields from standard input, and not from a file or from the source.",
    detect,
    ..Cause::WRONG
};

pub const USES_FILES: &str = "Read standard input, and print the answer.";

const ASKS_FIRST: &str = "Check that the part which reads is called, and that it asks nothing \
     first: nobody answers a menu here, and standard input holds only the fields.";

pub static OWN_FIELD: Cause = Cause {
    id: CAUSE.id,
    advice: "The mines are given in the input. Read its rows, and place none yourself.",
    detect: leaves_rows_unread,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    if !study.is_first() {
        return None;
    }
    let diagnosis = wants_a_file(study, trial).or_else(|| prints_the_same(study, trial))?;
    Some(diagnosis.spoils_all_inputs())
}

fn wants_a_file(study: &Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    // A program that catches the error may print it, and end well.
    let text = match compare::Crash::find(&trial.run.errors, &study.lab.sources)?.kind? {
        _ if trial.grid(0).is_some() => return None,
        CrashKind::MissingFile => "It tries to open a file that is not there.",
        CrashKind::MissingArgument => "It expects an argument, and is given none.",
        _ => return None,
    };
    Some(
        Diagnosis::of_run(trial, Spot::default(), text)
            .advice(USES_FILES)
            .unless(|other| other.grid(0).is_some()),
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
    let has_rows = trial.possible_rows().next().is_some();
    let diagnosis = if has_rows { diagnosis } else { diagnosis.advice(ASKS_FIRST) };
    Some(diagnosis.unless(move |other| other.text != text))
}

fn leaves_rows_unread(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let tally = trial.grid(0).map(|grid| grid.block.tally).unwrap_or_default();
    let shows_mines = tally.mines > 1 && tally.misplaced_mines == 0;
    let has_rows = trial.possible_rows().next().is_some();
    if shows_mines || !has_rows || trial.fields != [probes::first(study.dialect)] {
        return None;
    }
    let diagnosis = makes_own_field(study).or_else(|| needs_only_sizes(study))?;
    Some(diagnosis.spoils_all_inputs())
}

/// A program that reads rows would take the later size lines for them.
fn needs_only_sizes(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let fields = Some(probes::plain(study.dialect)).filter(|fields| fields.len() > 1)?;
    let input = compare::input(study.dialect, &fields);
    let lines = input.split_inclusive(|&byte| byte == b'\n');
    let sizes: Vec<_> = lines.filter(|line| line[0].is_ascii_digit()).flatten().copied().collect();
    let run = study.lab.run_text(&sizes).filter(|_| sizes.len() < input.len())?;
    let text = "It never reads the rows: it answers every field of an input that has only sizes.";
    let is_answered = study.lab.read(&fields, run).is_complete();
    is_answered.then(|| Diagnosis::of_run(study.trial, Spot::default(), text))
}

fn makes_own_field(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let claim = Claim::seen(|trial| {
        let has_own =
            shown_fields(&trial.dialect, &trial.text).iter().any(ShownField::is_worked_out);
        (has_own && trial.fields.iter().all(|field| field.mines().next().is_none()))
            .then(Spot::default)
    });
    let side = probes::side(study.dialect, 9);
    let empty = study.lab.run_alone(&probes::filled(side, side, false))?;
    claim.spot(&empty)?;
    let text = "It does not use the rows of the input. For a field with no mine, it prints mines of \
         its own, with their counts.";
    Some(Diagnosis::new(claim, text).example(&empty))
}
