use crate::board::Field;
use crate::judge::claims::{Cause, Diagnosis, Family, Inputs, Study};
use crate::judge::compare::{self, Spot, Trial};
use crate::judge::lab::probes;
use crate::judge::solution::End;
use crate::words::counted;

pub static CAUSE: Cause = Cause {
    id: Some("size-limit"),
    advice: "Look for something that cannot hold this size: an array, a buffer, a small type of \
         number, or a size that is read as one digit.",
    tips: &[(
        Family::C,
        "A row needs one more place for the string's end, and a border needs two.",
    )],
    detect,
    ..Cause::WRONG
};

/// A side up to this long is small, so a fault that needs it is not one of size.
const SMALL: usize = 4;

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    if matches!(trial.run.end, End::TimeLimit | End::OutputLimit) {
        return None;
    }
    let (_, spot) = study.known.first_unexplained(trial)?;
    large_field(study, trial, &spot).or_else(|| long_input(study, trial, &spot))
}

fn large_field(study: &mut Study<'_, '_>, trial: &Trial, spot: &Spot) -> Option<Diagnosis> {
    // A crash may lose the output that was buffered, so the largest field is a suspect too.
    let sides =
        |field: &&Field| (field.rows().max(field.columns()), field.rows().min(field.columns()));
    let mut suspects =
        trial.fields.get(spot.field).into_iter().chain(trial.fields.iter().max_by_key(sides));
    let field = suspects.find(|field| {
        sides(field).0 > SMALL && fails(study, std::slice::from_ref(field)) == Some(true)
    })?;
    let (rows, columns) = (field.rows(), field.columns());
    // The size has to matter, whatever the mines are: a large field fails, and no small one does.
    if !always_passes(study, rows.min(SMALL), columns.min(SMALL))?
        || !fails_at(study, rows, columns, 1)?
    {
        return None;
    }

    let (failing, passing) = if study.dialect.is_square()
        || study.known.is_limited_to(Inputs::SquareFields)
    {
        let side = first_failing(SMALL, rows, |side| fails_at(study, side, side, 1))?;
        ((side, side), (side - 1, side - 1))
    } else {
        let rows = first_failing(SMALL.min(rows), rows, |rows| fails_at(study, rows, columns, 1))?;
        let columns = first_failing(SMALL.min(columns), columns, |columns| {
            fails_at(study, rows, columns, 1)
        })?;
        ((rows, columns), if rows > columns { (rows - 1, columns) } else { (rows, columns - 1) })
    };
    // A fault that needs some pattern of mines would also come and go with the size.
    let (rows, columns) = failing;
    if !always_passes(study, passing.0, passing.1)?
        || !fails_at(study, rows, columns, 2)?
        || !fails_at(study, rows, columns, 4)?
    {
        return None;
    }

    // An index that is wrong at every size may do its damage only at some.
    if study.lab.memory_error(&[probes::reaching_corners(passing.0, passing.1, 2)]).is_some() {
        return None;
    }
    // If a larger field passes, it is the shape that matters.
    if !fails_at(study, rows.max(columns), rows.max(columns), 1)? {
        return None;
    }

    let size =
        |(rows, columns)| format!("{} and {}", counted(rows, "row"), counted(columns, "column"));
    let text = format!(
        "This shows in fields of {}, and not in fields of {}.",
        size(failing),
        size(passing)
    );
    let known = study.known.clone();
    let fails_when_smaller = move |other: &Trial| {
        matches!(&other.fields[..], [field] if (field.rows(), field.columns()) == passing)
            && known.first_unexplained(other).is_some()
    };
    let diagnosis = diagnosis(study, &[probes::reaching_corners(rows, columns, 1)], text)?
        .unless(fails_when_smaller);
    // The same short array often shows again along the other side.
    let diagnosis = diagnosis.spoils_all_but(Inputs::UpToSide(rows.max(columns) - 1));
    Some(if rows.min(columns) > SMALL {
        diagnosis.spoils_all_but(Inputs::UpToArea(passing.0 * passing.1))
    } else {
        diagnosis
    })
}

fn long_input(study: &mut Study<'_, '_>, trial: &Trial, spot: &Spot) -> Option<Diagnosis> {
    if trial.fields.len() <= SMALL {
        return None;
    }
    let side = probes::side(study.dialect, 1);
    let tiny: Vec<_> =
        (0..trial.fields.len()).map(|at| probes::filled(side, side, at % 2 == 0)).collect();
    let fields = if fails(study, &tiny)? { &tiny } else { &trial.fields };
    let guess = (spot.field + 1).clamp(2, fields.len());
    let count = match fails(study, &fields[..guess])? && !fails(study, &fields[..guess - 1])? {
        true => guess,
        false => first_failing(1, fields.len(), |count| fails(study, &fields[..count]))?,
    };
    if count <= 2
        || fails(study, &fields[count - 1..count])?
        || fails(study, &fields[count - 2..count])?
    {
        return None;
    }
    // Other mines on the same sizes have to fail at the same place.
    let fresh =
        |(seed, field): (u64, &Field)| probes::random(field.rows(), field.columns(), 0.3, seed);
    let fresh: Vec<_> = (0..).zip(&fields[..count]).map(fresh).collect();
    if !fails(study, &fresh)? || fails(study, &fresh[..count - 1])? {
        return None;
    }
    let size = |count| {
        format!(
            "{} in {} bytes",
            counted(count, "field"),
            compare::input(study.dialect, &fields[..count]).len()
        )
    };
    let text = format!(
        "This shows in an input of {}, and not in one of {}.",
        size(count),
        size(count - 1)
    );
    Some(diagnosis(study, &fields[..count], text)?.spoils_all_but(Inputs::OneField))
}

fn diagnosis(study: &mut Study<'_, '_>, fields: &[Field], text: String) -> Option<Diagnosis> {
    let example = study.lab.run(fields)?;
    Some(Diagnosis::of_run(&example, study.known.first_unexplained(&example)?.1, text))
}

/// Whether `fields` fail in a new way, or else pass. Slowness, or a hidden fault, is neither.
fn fails(study: &mut Study<'_, '_>, fields: &[Field]) -> Option<bool> {
    let trial = study.lab.run(fields).filter(|trial| trial.run.end != End::TimeLimit)?;
    match study.known.first_unexplained(&trial) {
        Some(_) => Some(true),
        None => study.known.fully_explains(&trial).then_some(false),
    }
}

fn fails_at(study: &mut Study<'_, '_>, rows: usize, columns: usize, seed: u64) -> Option<bool> {
    fails(study, &[probes::reaching_corners(rows, columns, seed)])
}

fn always_passes(study: &mut Study<'_, '_>, rows: usize, columns: usize) -> Option<bool> {
    let dense = probes::random(rows, columns, 0.5, 7);
    Some(
        !fails(study, &[dense])?
            && !fails(study, &[probes::mixed(rows, columns, 7)])?
            && !fails_at(study, rows, columns, 2)?,
    )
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
