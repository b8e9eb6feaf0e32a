//! Programs that are right or wrong depending on a field's shape, or on the fields before it.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::rc::Rc;

use super::evidence::{ENOUGH, Evidence};
use super::{Cause, Detector};
use crate::board::{Field, Hint};
use crate::judge::compare::{Kind, Sample, Shape, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::{Spot, Symptom};
use crate::judge::lab::probes;
use crate::judge::report::Verdict;
use crate::judge::solution::End;

pub const DETECTORS: &[Detector] =
    &[stale_field, leftover_mines, only_squares_pass, swapped_in_output, transposed];

static STALE_FIELD: Cause = Cause::wrong(
    "stale-field",
    "Clear every array, list and counter before each field, all of it and its border too, or make \
     them anew.",
);

fn stale_field(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    // A program that crashes for no known reason cannot be said to pass any field.
    let is_broken = inquiry
        .faults
        .iter()
        .any(|fault| fault.claim.cause.id.is_none() && fault.verdict() > Verdict::WrongAnswer);
    (known.scope.max_fields > 1 && !trial.run.end.is_stopped() && !is_broken).then_some(())?;
    let Some((_, spot)) = known.news(trial).filter(|(_, spot)| spot.field > 0) else {
        return stale_amid_other_faults(inquiry, trial);
    };
    let at = spot.field.min(trial.fields.len() - 1);
    let field = trial.fields[..=at].last().filter(|_| at > 0)?;
    let passes_alone = |inquiry: &mut Inquiry<'_>, field: &Field| {
        inquiry
            .lab
            .run_alone(field)
            .is_some_and(|alone| known.news(&alone).is_none() && alone.is_complete())
    };
    let shows = |pair: &Trial| {
        let (_, spot) = known.news(pair).filter(|_| pair.fields.len() == 2)?;
        // A second field that gets no answer at all is another fault.
        let has_rows = || pair.pieces_before(1).any(|(_, piece)| piece.kind == Kind::Symbols);
        (spot.field > 0 && (pair.is_complete() || pair.run.end != End::SUCCESS || has_rows()))
            .then_some(spot)
    };
    passes_alone(inquiry, field).then_some(())?;
    let fullest = trial.fields[..at].iter().max_by_key(|field| field.mines().count())?;
    let pair = [&trial.fields[at - 1], fullest].into_iter().find_map(|before| {
        inquiry.lab.run(&[before.clone(), field.clone()]).filter(|pair| shows(pair).is_some())
    })?;
    // The first answer has to be as it is alone, or else the second field has changed that too.
    let alone = inquiry.lab.run_alone(&pair.fields[0])?;
    let last_row =
        alone.reading.pieces.get(alone.reading.blocks.first()?.pieces.end.checked_sub(1)?)?;
    pair.text.starts_with(&alone.text[..last_row.span.end]).then_some(())?;
    // With other mines in both, it has to fail again.
    let (first, second) = (&pair.fields[0], &pair.fields[1]);
    let fresh = [
        probes::random(first.rows(), first.columns(), 0.9, 7),
        Field::from_fn(second.rows(), second.columns(), |row, column| (row, column) == (1, 1)),
    ];
    shows(&*inquiry.lab.run(&fresh)?)?;

    let (small, small_spot) = inquiry.lab.shrink(Rc::clone(&pair), shows(&pair)?, &shows);
    let is_sound = |inquiry: &mut Inquiry<'_>, pair: &Trial| {
        pair.fields.iter().all(|field| passes_alone(inquiry, field))
    };
    let (pair, spot) = match is_sound(inquiry, &small) {
        true => (small, small_spot),
        false => (Rc::clone(&pair), shows(&pair).filter(|_| is_sound(inquiry, &pair))?),
    };
    report_stale(
        inquiry,
        "The second field shows this fault after the first, and not when it is alone.",
        &pair,
        spot,
    )
}

/// Where other faults hide it, the program is compared with itself.
fn stale_amid_other_faults(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    (trial.fields == probes::small_after_large(inquiry.dialect)).then_some(())?;
    let dialect = inquiry.dialect;
    let differs = |inquiry: &mut Inquiry<'_>, trial: &Trial| {
        let (after, alone) = (trial.sample(1)?, inquiry.lab.run_alone(&trial.fields[1])?);
        let alone = alone.sample(0)?.shown;
        let square = after.squares().find(|square| {
            square.is_wrong(dialect)
                && square.shown != alone[square.row * after.field.columns() + square.column]
        })?;
        Some(Spot::at_square(dialect, 1, square))
    };
    differs(inquiry, trial)?;
    let (small, large) = (probes::side(dialect, 4), probes::side(dialect, 6));
    let fresh =
        inquiry.lab.run(&[probes::filled(large, large, true), probes::mixed(small, small, 0)])?;
    let spot = differs(inquiry, &fresh)?;
    report_stale(
        inquiry,
        "The second field gets other numbers after the first than when it is alone.",
        &fresh,
        spot,
    )
}

/// The commonest kind can be told from one output: an array of mines that is never cleared.
fn leftover_mines(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let spot = inquiry.known.find(trial, Symptom::Count).filter(|spot| spot.field > 0)?;
    // Reading a row as a string also overwrites the place after its end.
    let fits = |overwritten: usize| {
        let (mut array, mut wrong) = (HashSet::new(), 0);
        for sample in trial.samples() {
            let (rows, columns) = (sample.field.rows(), sample.field.columns());
            array.retain(|&(row, column)| row >= rows || column >= columns + overwritten);
            array.extend(sample.field.mines());
            for (square, right) in sample.counts() {
                let around = |at: usize| at.saturating_sub(1)..=at + 1;
                let near = around(square.row)
                    .flat_map(|row| around(square.column).map(move |column| (row, column)));
                let count = near.filter(|place| array.contains(place)).count() as u8;
                if square.shown != inquiry.known.spell(count) {
                    return false;
                }
                wrong += usize::from(count != right);
            }
        }
        wrong >= ENOUGH
    };
    (inquiry.known.scope.max_fields > 1 && (fits(0) || fits(1))).then_some(())?;
    report_stale(
        inquiry,
        "Mines of an earlier field are still counted beyond the edges of this one.",
        trial,
        spot,
    )
}

fn report_stale(
    inquiry: &mut Inquiry<'_>,
    text: &str,
    trial: &Rc<Trial>,
    spot: Spot,
) -> Option<()> {
    inquiry.known.scope.max_fields = 1;
    inquiry.report_at(Claim::new(&STALE_FIELD, text), trial, spot)
}

static SWAPPED: Cause = Cause::wrong(
    "rows-columns-swapped",
    "Rows come first, then columns. Check the order in which the sizes are read, and which of the \
     two each loop, bound and index uses.",
);

fn only_squares_pass(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let (symptom, spot) = known.news(trial).filter(|_| !known.scope.squares_only)?;
    let field = trial.fields.get(spot.field).or(trial.fields.last())?;
    let (order, side) =
        (field.rows().cmp(&field.columns()), |side| probes::side(inquiry.dialect, side));
    (order != Ordering::Equal).then_some(())?;
    for (short, long) in [(side(5), side(8)), (side(3), side(6))] {
        let (rows, columns) = if order == Ordering::Less { (short, long) } else { (long, short) };
        known.news(&*inquiry.lab.run_alone(&probes::random(rows, columns, 0.35, 1))?)?;
    }
    for side in [side(8), side(7), side(6), side(3)] {
        let square = inquiry.lab.run_alone(&probes::random(side, side, 0.35, 1))?;
        (square.is_complete() && known.news(&square).is_none()).then_some(())?;
    }
    let shape = if field.rows() < field.columns() {
        "wider than they are tall"
    } else {
        "taller than they are wide"
    };
    let claim = Claim::new(
        &SWAPPED,
        format!("Square fields do not show this fault, and fields that are {shape} do."),
    );
    inquiry.known.scope.squares_only = true;
    inquiry.report(claim, trial, |trial| {
        let spot = known.find(trial, symptom)?;
        trial.fields.iter().all(|field| field.rows().cmp(&field.columns()) == order).then_some(spot)
    })
}

/// The same, from one output: turned answers, or counts that stop at the other side's length.
fn swapped_in_output(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let (_, spot) = known.news(trial).filter(|_| !known.scope.squares_only)?;
    let stops_short = |checks_rows: bool, checks_columns: bool| {
        let mut wrong = 0;
        let fits = trial.samples().all(|sample| {
            let (rows, columns) = (sample.field.rows(), sample.field.columns());
            let is_seen =
                |row, column| (!checks_rows || row < columns) && (!checks_columns || column < rows);
            let seen = Field::from_fn(rows, columns, |row, column| {
                sample.field.is_mine(row, column) && is_seen(row, column)
            });
            sample.counts().all(|(square, right)| {
                let count =
                    seen.neighbours(square.row, square.column).filter(|&place| seen[place]).count()
                        as u8;
                wrong += usize::from(count != right);
                square.shown == known.spell(count)
            })
        });
        // Where the sides differ by one, this is the same as to ignore the last line.
        let is_telling = trial.samples().any(|sample| {
            let excess = sample.field.rows().abs_diff(sample.field.columns());
            excess > 1 && sample.squares().any(|square| square.is_wrong(inquiry.dialect))
        });
        fits && is_telling && wrong >= 2 * ENOUGH
    };
    let text = if trial.reading.shape == Shape::Turned && trial.is_complete() {
        "The answer has as many rows as the field has columns, and the other way round."
    } else {
        (stops_short(true, true) || stops_short(true, false) || stops_short(false, true))
            .then_some(())?;
        "On a field that is not square, mines beyond the length of the shorter side are not \
         counted."
    };
    inquiry.known.scope.squares_only = true;
    inquiry.report_at(Claim::new(&SWAPPED, text), trial, spot)
}

fn transposed(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let (dialect, known) = (inquiry.dialect, inquiry.known.clone());
    let (symptom, _) = known
        .news(trial)
        .filter(|(symptom, _)| matches!(symptom, Symptom::Mine | Symptom::Count))?;
    let mirrored = |sample: Sample<'_>, row, column| sample.hints.get(column, row);
    let evidence = Evidence::survey(inquiry, trial, symptom)?;
    let text = if evidence.supports(|sample, square| {
        mirrored(sample, square.row, square.column)
            .is_some_and(|hint| dialect.symbol(hint) as u8 == square.shown)
    }) {
        "The answer is mirrored: each row is printed as a column."
    } else {
        let counts_mirror = evidence.supports(|sample, square| match square.right {
            Hint::Mine => !square.is_wrong(dialect),
            Hint::Safe(_) => {
                let around = sample
                    .field
                    .neighbours(square.column, square.row)
                    .filter(|&place| sample.field[place])
                    .count();
                let own = usize::from(sample.field.is_mine(square.column, square.row));
                [around, around + own].iter().any(|&count| known.spell(count as u8) == square.shown)
            }
        });
        counts_mirror.then_some(
            "Each square shows the count of its mirror image, with row and column exchanged.",
        )?
    };
    inquiry.report_symptom(Claim::new(&SWAPPED, text), trial, symptom)?;
    inquiry.known.scope.squares_only = true;
    [Symptom::Mine, Symptom::Count].into_iter().for_each(|symptom| inquiry.known.excuse(symptom));
    Some(())
}
