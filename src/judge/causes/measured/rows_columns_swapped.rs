use std::rc::Rc;

use crate::board::Field;
use crate::judge::claims::{
    Cause, Claim, Diagnosis, Evidence, Inputs, Known, PLENTY, Study, Symptom,
};
use crate::judge::compare::{Kind, Shown, Spot, Square, Trial};
use crate::judge::lab::probes;
use crate::words::counted;

pub static CAUSE: Cause = Cause {
    id: Some("rows-columns-swapped"),
    advice: "Rows come first, then columns. Check the order in which the sizes are read, and which \
         of the two each loop, bound and index uses.",
    detect,
    ..Cause::WRONG
};

/// With fewer, a small field could look like its mirror image by chance.
const TELLING_SQUARES: usize = 8;

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let (symptom, spot) = study.known.first_unexplained(trial)?;
    if let Some(diagnosis) = mirrored(study, trial, symptom) {
        return Some(diagnosis.hides_squares().spoils_all_but(Inputs::SquareFields));
    }
    let field = trial.fields.get(spot.field).or(trial.fields.last())?;
    // A crash may lose the output that was buffered, so that its field is not known.
    let field = trial
        .fields
        .iter()
        .find(|field| !is_square(field))
        .filter(|_| trial.text.is_empty())
        .unwrap_or(field);
    let diagnosis = match try_sizes(study, field) {
        Some(true) => Some(only_squares_pass(study.known.clone(), field)),
        Some(false) => None,
        None => from_one_output(trial, spot),
    };
    Some(diagnosis?.spoils_all_but(Inputs::SquareFields))
}

fn is_square(field: &Field) -> bool {
    field.rows() == field.columns()
}

/// Whether other fields of this shape fail while square ones pass, if that can be tried.
fn try_sizes(study: &mut Study<'_, '_>, field: &Field) -> Option<bool> {
    if is_square(field) {
        return Some(false);
    }
    for (short, long) in [(5, 8), (4, 6)] {
        let (rows, columns) =
            if field.rows() < field.columns() { (short, long) } else { (long, short) };
        let oblong = study.lab.run_alone(&probes::random(
            probes::side(study.dialect, rows),
            probes::side(study.dialect, columns),
            0.35,
            1,
        ))?;
        if study.known.first_unexplained(&oblong).is_none() {
            return Some(false);
        }
    }
    for side in [8, 7, 6, 3].map(|side| probes::side(study.dialect, side)) {
        if !study.known.fully_explains(&*study.lab.run_alone(&probes::random(side, side, 0.35, 1))?)
        {
            return Some(false);
        }
    }
    Some(true)
}

fn only_squares_pass(known: Known, field: &Field) -> Diagnosis {
    let order = field.rows().cmp(&field.columns());
    let claim =
        Claim::new(move |trial| match (&trial.fields[..], known.first_unexplained(trial)) {
            ([field], Some(_)) if is_square(field) && (3..=9).contains(&field.rows()) => {
                Evidence::Refutes
            }
            ([field], Some((_, spot))) if field.rows().cmp(&field.columns()) == order => {
                Evidence::Shows { spot, support: 1 }
            }
            _ => Evidence::Silent,
        });
    let shape =
        if order.is_lt() { "wider than they are tall" } else { "taller than they are wide" };
    let text = format!("Square fields do not show this fault, and fields that are {shape} do.");
    Diagnosis::new(claim, text)
}

fn from_one_output(trial: &Rc<Trial>, spot: Spot) -> Option<Diagnosis> {
    let field = trial.fields.get(spot.field)?;
    let first = trial.title(spot.field).map_or(trial.pieces_before(spot.field).start, |at| at + 1);
    let lines =
        trial.reading.pieces[first..].iter().take_while(|piece| piece.kind == Kind::Symbols);
    let widths: Vec<_> = lines.map(|piece| *piece.widths.end()).collect();
    if !is_square(field) && field.rows() > 1 && widths == vec![field.rows(); field.columns()] {
        let text = "The answer has as many rows as the field has columns, and the other way round.";
        return Some(Diagnosis::of_run(trial, spot, text));
    }
    // Where the sides differ by one, this is the same as to ignore the last line.
    if field.rows().abs_diff(field.columns()) < 2 {
        return None;
    }
    let mut claims = [(true, true), (true, false), (false, true)]
        .into_iter()
        .flat_map(|bounds| [true, false].map(|is_for_mines| stops_short(bounds, is_for_mines)));
    let fits = |claim: &Claim| claim.support(std::slice::from_ref(trial)) >= Some(TELLING_SQUARES);
    if let Some(claim) = claims.find(fits) {
        let text =
            "On a field that is not square, counting stops at the length of the shorter side.";
        return Some(Diagnosis::new(claim, text).example(trial));
    }
    // In most languages the index that is too large ends the program.
    let before = &trial.fields[..spot.field];
    let is_last_answer = trial.reading.blocks.len() == spot.field
        && trial.title(spot.field + 1).is_none()
        && trial
            .pieces_before(spot.field)
            .filter(|&at| trial.piece(at).kind == Kind::Title)
            .count()
            <= 1;
    let text = format!(
        "The {} before this one are square, and are answered. This is the first that is not, \
         and the output stops in it.",
        counted(before.len(), "field")
    );
    (is_last_answer && before.len() >= TELLING_SQUARES && before.iter().all(is_square))
        .then(|| Diagnosis::of_run(trial, spot, text))
}

/// The claim that a mine, or else a square, is left out if it lies beyond the other side's length.
fn stops_short((in_rows, in_columns): (bool, bool), is_for_mines: bool) -> Claim {
    Claim::of_squares(move |grid, square| {
        let is_seen = |(row, column): (usize, usize)| {
            (!in_rows || row < grid.field.columns()) && (!in_columns || column < grid.field.rows())
        };
        let mines = grid.mines_near(square.row, square.column);
        let count = mines
            .filter(|&mine| is_seen(if is_for_mines { mine } else { (square.row, square.column) }))
            .count();
        square.right.count().map(|_| square.shows(count))
    })
}

fn mirrored(study: &mut Study<'_, '_>, trial: &Rc<Trial>, symptom: Symptom) -> Option<Diagnosis> {
    let (claim, text) = match symptom {
        Symptom::Mine => (
            Claim::of_squares(|grid, square| {
                let hint =
                    grid.hints.get(square.column, square.row).filter(|_| is_square(grid.field))?;
                Some(square.shown == Shown::of(hint))
            }),
            "The answer is mirrored: each row is printed as a column.",
        ),
        Symptom::Count => (
            Claim::of_squares(|grid, square| {
                let Square { row, column, right, .. } = square;
                if right.is_mine() || !is_square(grid.field) {
                    return None;
                }
                let around = grid.mines_near(column, row).count();
                let own = grid.field.is_mine(column, row);
                Some(square.shows(around) || square.shows(around + usize::from(own)))
            }),
            "Each square shows the count of its mirror image, with row and column exchanged.",
        ),
        _ => return None,
    };
    claim.spot(trial)?;
    Some(Diagnosis::new(study.surveyed(symptom, claim, PLENTY)?, text))
}
