//! Programs that are right on small inputs, and not on large ones.

use std::rc::Rc;

use self::Filling::{Corners, Dense, Mixed};
use super::{Cause, Detector};
use crate::board::Field;
use crate::judge::compare::{self, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::{Known, Symptom};
use crate::judge::lab::probes::{self, crop};
use crate::judge::solution::End;
use crate::words::counted;

pub const DETECTORS: &[Detector] = &[too_slow, large_field, long_input];

static TOO_SLOW: Cause = Cause::wrong(
    "too-slow",
    "Each square needs only its eight neighbours. Look for a loop over the whole field, or a copy \
     of it, inside the loop over the squares.",
);

fn too_slow(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let spot =
        inquiry.known.find(trial, Symptom::Ending).filter(|_| trial.run.end == End::TimeLimit)?;
    let squares =
        |fields: &[Field]| fields.iter().map(|field| field.rows() * field.columns()).sum::<usize>();
    // The same shapes in small, so that a hang on one row or on no mines is not taken for slowness.
    let is_large = squares(&trial.fields) >= 200;
    let small = |field: &Field| crop(field, (0, 0), field.rows().min(4), field.columns().min(4));
    let small: Vec<_> = trial.fields.iter().take(24).map(small).collect();
    (is_large && 4 * squares(&small) <= squares(&trial.fields)).then_some(())?;
    let quick = inquiry.lab.run(&small).filter(|quick| inquiry.known.news(quick).is_none())?;
    let text = format!(
        "This input has {} squares. One with {} squares is answered in time.",
        squares(&trial.fields),
        squares(&quick.fields)
    );
    inquiry.known.give_up();
    inquiry.report_at(Claim::new(&TOO_SLOW, text), trial, spot)
}

static SIZE_LIMIT: Cause = Cause::wrong(
    "size-limit",
    "Allow for the largest input: give arrays and buffers room for it, with a border and a \
     string's end, and read the sizes as whole numbers.",
);

/// A side up to this long is small, so a fault that needs it is not one of size.
const SMALL: usize = 4;

/// The mines of a field that tests a size.
#[derive(Clone, Copy)]
enum Filling {
    Dense,
    Mixed,
    Corners(u64),
}

fn filled(rows: usize, columns: usize, filling: Filling) -> Field {
    match filling {
        Dense => probes::random(rows, columns, 0.5, 7),
        Mixed => probes::mixed(rows, columns, 7),
        Corners(seed) => probes::reaching_corners(rows, columns, seed),
    }
}

fn large_field(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let (_, spot) = known.news(trial).filter(|_| trial.run.end != End::TimeLimit)?;
    let is_square = inquiry.dialect.is_square() || known.scope.squares_only;
    let mut fails = |field: &Field| {
        let trial = inquiry.lab.run_alone(field)?;
        fails_anew(&known, &trial)
    };
    // A crash may lose the output that was buffered, so the largest field is a suspect too.
    let longest = trial
        .fields
        .iter()
        .max_by_key(|field| (field.rows().max(field.columns()), field.rows().min(field.columns())));
    let mut suspects = trial.fields.get(spot.field).into_iter().chain(longest);
    let field = suspects
        .find(|field| field.rows().max(field.columns()) > SMALL && fails(field) == Some(true))?;
    // The size has to matter, whatever the mines are: a large field fails, and no small one does.
    let mut fails_at = |rows, columns, filling| fails(&filled(rows, columns, filling));
    let (rows, columns) = (field.rows(), field.columns());
    for filling in [Dense, Mixed, Corners(1)] {
        (!fails_at(rows.min(SMALL), columns.min(SMALL), filling)?).then_some(())?;
    }
    fails_at(rows, columns, Corners(1))?.then_some(())?;

    let (rows, columns) = if is_square {
        let side = first_failing(SMALL, rows, |side| fails_at(side, side, Corners(1)))?;
        (side, side)
    } else {
        let rows =
            first_failing(SMALL.min(rows), rows, |rows| fails_at(rows, columns, Corners(1)))?;
        (
            rows,
            first_failing(SMALL.min(columns), columns, |columns| {
                fails_at(rows, columns, Corners(1))
            })?,
        )
    };
    let (fewer_rows, fewer_columns) = match () {
        () if is_square => (rows - 1, columns - 1),
        () if rows > columns => (rows - 1, columns),
        () => (rows, columns - 1),
    };
    // A fault that needs some pattern of mines would also come and go with the size.
    for filling in [Dense, Mixed, Corners(2)] {
        (!fails_at(fewer_rows, fewer_columns, filling)?).then_some(())?;
    }
    (fails_at(rows, columns, Corners(2))? && fails_at(rows, columns, Corners(4))?).then_some(())?;

    let example = inquiry.lab.run_alone(&filled(rows, columns, Corners(1)))?;
    let size =
        |rows, columns| format!("{} and {}", counted(rows, "row"), counted(columns, "column"));
    let text = format!(
        "This shows in fields of {}, and not in fields of {}.",
        size(rows, columns),
        size(fewer_rows, fewer_columns)
    );
    report(inquiry, text, &example)?;
    let scope = &mut inquiry.known.scope;
    scope.max_rows = if fewer_rows < rows { fewer_rows } else { scope.max_rows };
    scope.max_columns = if fewer_columns < columns { fewer_columns } else { scope.max_columns };
    Some(())
}

fn long_input(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let (_, spot) = known
        .news(trial)
        .filter(|_| trial.run.end != End::TimeLimit && trial.fields.len() > SMALL)?;
    let dialect = inquiry.dialect;
    let mut fails = |fields: &[Field]| fails_anew(&known, &*inquiry.lab.run(fields)?);
    let guess = (spot.field + 1).min(trial.fields.len());
    let count =
        match fails(&trial.fields[..guess])? && guess > 1 && !fails(&trial.fields[..guess - 1])? {
            true => guess,
            false => first_failing(1, trial.fields.len(), |count| fails(&trial.fields[..count]))?,
        };
    let (before, last) = trial.fields[..count].split_at(count - 1);
    (count > 2 && !fails(last)? && !fails(&trial.fields[count - 2..count])?).then_some(())?;
    // Other mines on the same sizes have to fail at the same place.
    let fresh =
        |(seed, field): (u64, &Field)| probes::random(field.rows(), field.columns(), 0.3, seed);
    let fresh: Vec<_> = (0..).zip(&trial.fields[..count]).map(fresh).collect();
    (fails(&fresh)? && !fails(&fresh[..count - 1])?).then_some(())?;

    let example = inquiry.lab.run(&trial.fields[..count])?;
    let size = |fields: &[Field]| {
        format!(
            "{} in {} bytes",
            counted(fields.len(), "field"),
            compare::input(dialect, fields).len()
        )
    };
    let text = format!(
        "This shows in an input of {}, and not in one of {}.",
        size(&example.fields),
        size(before)
    );
    report(inquiry, text, &example)?;
    inquiry.known.scope.max_fields = 1;
    Some(())
}

/// Whether `trial` fails in a new way, or else passes. Slowness or other text is neither.
fn fails_anew(known: &Known, trial: &Trial) -> Option<bool> {
    match known.news(trial) {
        Some((_, spot)) => {
            (trial.run.end != End::TimeLimit && spot.piece.is_none()).then_some(true)
        }
        None => trial.is_complete().then_some(false),
    }
}

fn report(inquiry: &mut Inquiry<'_>, text: String, example: &Rc<Trial>) -> Option<()> {
    let (_, spot) = inquiry.known.news(example)?;
    // The same short array often shows again at another size or in another way.
    inquiry.known.excuse_all();
    inquiry.report_at(Claim::new(&SIZE_LIMIT, text), example, spot)
}

/// A number from `low` to `high` that fails while the one below it passes, or else `low`.
/// `high` is known to fail.
fn first_failing(
    mut low: usize,
    mut high: usize,
    mut fails: impl FnMut(usize) -> Option<bool>,
) -> Option<usize> {
    if low == high || fails(low)? {
        return Some(low);
    }
    // An array is most often short by one.
    let mut middle = high - 1;
    while high - low > 1 {
        *(if fails(middle)? { &mut high } else { &mut low }) = middle;
        middle = low.midpoint(high);
    }
    Some(high)
}
