use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::board::Field;
use crate::judge::claims::{Cause, Diagnosis, ENOUGH, Inputs, Study, Symptom};
use crate::judge::compare::{Kind, Spot, Square, Trial};
use crate::judge::lab::probes;

pub static CAUSE: Cause = Cause {
    id: Some("stale-field"),
    advice: "Look for an array, a list or a counter that keeps its values from the field before. \
         Clear all of it for each field, its border too, or make it anew.",
    detect,
    ..Cause::WRONG
};

const MISREAD: &str = "Look for something that is left over from the field before: a list \
     that is never emptied, or a part of the input that was not read.";

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let unexplained = study.known.first_unexplained(trial).map(|(_, spot)| spot.field);
    // Where other faults hide it, a short input is still compared with the program's own answers.
    let hidden = (study.known.hides(Symptom::Count) && trial.fields.len() <= 3).then_some(1);
    let at = unexplained.filter(|&at| at > 0).or(hidden)?.min(trial.fields.len() - 1);
    if at == 0 || trial.run.end.is_stopped() {
        return None;
    }
    let diagnosis = match study.lab.run_alone(&trial.fields[at]) {
        Some(alone) => compare_with_itself(study, trial, at, &alone),
        None => from_one_output(trial),
    };
    Some(diagnosis?.spoils_all_but(Inputs::OneField))
}

fn compare_with_itself(
    study: &mut Study<'_, '_>,
    trial: &Trial,
    at: usize,
    alone: &Trial,
) -> Option<Diagnosis> {
    difference(trial, at, alone)?;
    let field = &trial.fields[at];
    let fullest = trial.fields[..at].iter().max_by_key(|field| field.mines().count())?;
    let (pair, spot) = [&trial.fields[at - 1], fullest]
        .into_iter()
        .find_map(|before| try_pair(study, before.clone(), field.clone()))?;

    // It has to show with other mines too, and small fields make the better example.
    let one = probes::side(study.dialect, 1);
    let two = probes::side(study.dialect, 2);
    let small = [(two, one), (two, two)].into_iter().find_map(|(first, second)| {
        try_pair(study, probes::filled(first, first, true), probes::filled(second, second, false))
    });
    let (pair, spot) = small.or_else(|| {
        let dense = probes::random(pair.fields[0].rows(), pair.fields[0].columns(), 0.9, 7);
        let sparse =
            Field::from_fn(field.rows(), field.columns(), |row, column| (row, column) == (1, 1));
        try_pair(study, dense, sparse).map(|_| (pair, spot))
    })?;
    let is_misread = spot.square.is_none();
    let diagnosis = Diagnosis::of_run(
        &pair,
        spot,
        "The second field is answered otherwise after the first than when it is alone.",
    );
    Some(if is_misread { diagnosis.advice(MISREAD) } else { diagnosis })
}

/// The run of both fields, if the second is spoiled by the first, and the first by nothing.
fn try_pair(study: &mut Study<'_, '_>, first: Field, second: Field) -> Option<(Rc<Trial>, Spot)> {
    let pair = study.lab.run(&[first, second])?;
    let spot = difference(&pair, 1, &*study.lab.run_alone(&pair.fields[1])?)?;
    let first = study.lab.run_alone(&pair.fields[0])?;
    (first.crash.is_none() && first.sample(0)?.block.squares == pair.sample(0)?.block.squares)
        .then_some((pair, spot))
}

/// Where the field at `index` is answered worse than it is `alone`.
fn difference(trial: &Trial, index: usize, alone: &Trial) -> Option<Spot> {
    let own = alone.sample(0)?;
    if let Some(sample) = trial.sample(index) {
        let differs = |square: &Square| {
            square.is_wrong() && square.shown != own.shown_at(square.row, square.column)
        };
        return sample.squares().find(differs).map(|square| sample.spot(square));
    }
    // A field that gets no answer at all is another fault.
    let has_rows = trial.pieces_before(index).any(|at| trial.piece(at).kind == Kind::Symbols);
    let is_spoiled = if trial.ends_well() {
        has_rows && !trial.reading.is_ambiguous
    } else {
        // A crash with no reason may come from memory that the first field has damaged.
        let gives_no_reason = trial.crash.is_none() && !trial.run.end.is_stopped();
        !trial.ends_like(alone) && !gives_no_reason
    };
    is_spoiled.then(|| Spot::at_field(index))
}

/// The commonest kinds need no second run: an array of mines or of counts that is never cleared.
fn from_one_output(trial: &Rc<Trial>) -> Option<Diagnosis> {
    const MINES: &str = "Mines of an earlier field are still counted beyond the edges of this one.";
    const COUNTS: &str = "The counts of earlier fields are added to those of this one.";
    let claims =
        [(old_mines(trial, 0), MINES), (old_mines(trial, 1), MINES), (old_counts(trial), COUNTS)];
    claims.into_iter().find_map(|(spots, text)| {
        let spot = spots.filter(|spots| spots.len() >= ENOUGH)?.swap_remove(0);
        Some(Diagnosis::of_run(trial, spot, text))
    })
}

/// The wrong squares, if all are as one array of mines would give them. Reading a row as a string
/// also has one place after its end `overwritten`.
fn old_mines(trial: &Trial, overwritten: usize) -> Option<Vec<Spot>> {
    let mut array = HashSet::new();
    let mut spots = Vec::new();
    for sample in trial.samples() {
        let (rows, columns) = (sample.field.rows(), sample.field.columns());
        array.retain(|&(row, column)| row >= rows || column >= columns + overwritten);
        array.extend(sample.field.mines());
        for (square, _) in sample.counts() {
            let around = |at: usize| at.saturating_sub(1)..=at + 1;
            let near = around(square.row)
                .flat_map(|row| around(square.column).map(move |column| (row, column)));
            if !square.shows(near.filter(|place| array.contains(place)).count()) {
                return None;
            }
            if square.is_wrong() {
                spots.push(sample.spot(square));
            }
        }
    }
    Some(spots)
}

/// The same for one array of counts. Nothing is said of a square that was a mine or lay outside.
fn old_counts(trial: &Trial) -> Option<Vec<Spot>> {
    let mut totals = HashMap::new();
    let mut spots = Vec::new();
    for sample in trial.samples() {
        let before = std::mem::take(&mut totals);
        for (square, count) in sample.counts() {
            let place = (square.row, square.column);
            let Some(old) = before.get(&place).or((sample.index == 0).then_some(&0)) else {
                continue;
            };
            let total = old + usize::from(count);
            if !square.shows(total) {
                return None;
            }
            totals.insert(place, total);
            if square.is_wrong() {
                spots.push(sample.spot(square));
            }
        }
    }
    Some(spots)
}
