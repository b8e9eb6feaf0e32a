use crate::board::Hint;
use crate::judge::claims::{Cause, Claim, Diagnosis, ENOUGH, Evidence, Inputs, Study};
use crate::judge::compare::Trial;

pub static CAUSE: Cause = Cause {
    id: Some("count-not-reset"),
    advice: "Look at where the count is set to 0: that belongs inside both loops over the field.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let sparse = study.sparse_fields()?;
    // A mine's own square may be skipped, or add its neighbours, or add itself as well.
    let mut variants = [true, false]
        .into_iter()
        .flat_map(|each_row| [None, Some(0), Some(1)].map(|own| (each_row, own)));
    let (claim, each_row) = variants.find_map(|(each_row, own)| {
        let claim = Claim::new(move |trial| running_totals(trial, each_row, own));
        (claim.support(&sparse)? >= ENOUGH).then_some((claim, each_row))
    })?;
    let along = if each_row { "along its row" } else { "through the field" };
    let text = format!("Each square shows its own count plus all those before it {along}.");
    let diagnosis = Diagnosis::new(claim, text).hides_answer();
    // It may carry on into the next field, which would pass for a fault of its own.
    Some(if each_row { diagnosis } else { diagnosis.spoils_all_but(Inputs::OneField) })
}

/// `own` is what a mine adds to the total beside its neighbours, or `None` if it is skipped.
fn running_totals(trial: &Trial, each_row: bool, own: Option<usize>) -> Evidence {
    let mut squares = Vec::new();
    for grid in trial.grids().take(if each_row { usize::MAX } else { 1 }) {
        let mut total = 0;
        for square in grid.squares() {
            let near = grid.mines_near(square.row, square.column).count();
            if each_row && square.column == 0 {
                total = 0;
            }
            total +=
                if square.right == Hint::Mine { own.map_or(0, |own| near + own) } else { near };
            // Languages print a larger number in different ways.
            if square.right != Hint::Mine && total <= 9 {
                squares.push((grid, square, square.shows(total)));
            }
        }
    }
    Evidence::of_squares(squares)
}
