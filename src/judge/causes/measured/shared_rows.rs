use crate::judge::claims::{Cause, Claim, Diagnosis, ENOUGH, Family, PLENTY, Study, Symptom};
use crate::judge::compare::{Grid, Kind, Shown, Spot};

pub static CAUSE: Cause = Cause {
    id: Some("shared-rows"),
    advice: "Check that each row has its own array, and that the row is part of each \
         index.",
    tips: &[
        (Family::Python, "[[0] * m] * n is one list n times."),
        (Family::JavaScript, "fill([]) puts one array in every place."),
    ],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    same_counts(study).or_else(|| same_mines(study)).or_else(|| same_lines(study))
}

fn same_counts(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let sparse = study.sparse_fields()?;
    let claim = Claim::of_squares(|grid, square| {
        square.right.count().map(|_| first_shown(grid, square.column) == Some(square.shown))
    });
    // The same number everywhere is another fault.
    let tells_columns_apart = |grid: Grid<'_>| {
        let differs = |column| {
            first_shown(grid, column).zip(first_shown(grid, 0)).is_some_and(|(a, b)| a != b)
        };
        grid.field.rows() >= 4 && (1..grid.field.columns()).any(differs)
    };
    // Where the right answer has the same numbers in every row, many faults keep them the same.
    let tells_rows_apart = |grid: Grid<'_>| {
        grid.counts().any(|(square, _)| {
            first_safe(grid, square.column)
                .is_some_and(|row| grid.hints[(row, square.column)] != square.right)
        })
    };
    let mut grids = sparse.iter().flat_map(|trial| trial.grids());
    if claim.support(&sparse)? < ENOUGH
        || !grids.any(|grid| tells_columns_apart(grid) && tells_rows_apart(grid))
    {
        return None;
    }
    let diagnosis = Diagnosis::new(claim, "Every row shows the same numbers.");
    Some(diagnosis.hides_answer())
}

/// The field itself is kept in one row.
fn same_mines(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let claim = Claim::of_squares(|grid, square| {
        match (square.shown == Shown::Mine, grid.shown_at(0, square.column) == Shown::Mine) {
            (false, false) => None,
            (own, first) => Some(own == first),
        }
    });
    let claim = study.surveyed(Symptom::Mine, claim, PLENTY)?;
    Some(Diagnosis::new(claim, "Every row shows the same mines.").hides_squares())
}

/// All squares are added to one row, which is then printed for each.
fn same_lines(study: &Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let [field] = &trial.fields[..] else { return None };
    let lines = trial.pieces_before(0).filter(|&at| trial.piece(at).kind == Kind::Symbols);
    let lines: Vec<_> = lines.map(|at| trial.text_of(at)).collect();
    let is_whole_field = lines.first()?.len() >= field.as_slice().len() && field.rows() >= ENOUGH;
    let text = "Every row is the same line, which is long enough for the whole field.";
    (is_whole_field && lines == vec![lines[0]; field.rows()])
        .then(|| Diagnosis::of_run(trial, Spot::default(), text).spoils_all_inputs())
}

/// The row of the first safe square of `column`.
fn first_safe(grid: Grid<'_>, column: usize) -> Option<usize> {
    (0..grid.field.rows()).find(|&row| !grid.field[(row, column)])
}

fn first_shown(grid: Grid<'_>, column: usize) -> Option<Shown> {
    Some(grid.shown_at(first_safe(grid, column)?, column))
}
