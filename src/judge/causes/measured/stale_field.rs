use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::board::Field;
use crate::judge::claims::{Cause, Diagnosis, ENOUGH, Evidence, Inputs, Study, Symptom};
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
    (first.crash.is_none() && first.grid(0)?.block.squares == pair.grid(0)?.block.squares)
        .then_some((pair, spot))
}

/// Where the field at `index` is answered worse than it is `alone`.
fn difference(trial: &Trial, index: usize, alone: &Trial) -> Option<Spot> {
    let own = alone.grid(0)?;
    if let Some(grid) = trial.grid(index) {
        let differs = |square: &Square| {
            square.is_wrong() && square.shown != own.shown_at(square.row, square.column)
        };
        return grid.squares().find(differs).map(|square| grid.spot(square));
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
    claims.into_iter().find_map(|(evidence, text)| match evidence {
        Evidence::Shows { spot, support: ENOUGH.. } => Some(Diagnosis::of_run(trial, spot, text)),
        _ => None,
    })
}

/// Tests whether all fields share one array of mines. A row that is read as a string also clears
/// one place after its end, which is what `overwritten` counts.
fn old_mines(trial: &Trial, overwritten: usize) -> Evidence {
    let mut array = HashSet::new();
    let mut squares = Vec::new();
    for grid in trial.grids() {
        let (rows, columns) = (grid.field.rows(), grid.field.columns());
        array.retain(|&(row, column)| row >= rows || column >= columns + overwritten);
        array.extend(grid.field.mines());
        for (square, _) in grid.counts() {
            let around = |at: usize| at.saturating_sub(1)..=at + 1;
            let near = around(square.row)
                .flat_map(|row| around(square.column).map(move |column| (row, column)));
            let count = near.filter(|place| array.contains(place)).count();
            squares.push((grid, square, square.shows(count)));
        }
    }
    Evidence::of_squares(squares)
}

/// The same for one array of counts. It skips squares that were no safe square in the field before.
fn old_counts(trial: &Trial) -> Evidence {
    let mut totals = HashMap::new();
    let mut squares = Vec::new();
    for grid in trial.grids() {
        let before = std::mem::take(&mut totals);
        for (square, count) in grid.counts() {
            let place = (square.row, square.column);
            let Some(old) = before.get(&place).or((grid.index == 0).then_some(&0)) else {
                continue;
            };
            let total = old + usize::from(count);
            totals.insert(place, total);
            squares.push((grid, square, square.shows(total)));
        }
    }
    Evidence::of_squares(squares)
}
