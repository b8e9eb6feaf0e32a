use crate::board::Hint;
use crate::judge::claims::{Cause, Claim, Diagnosis, ENOUGH, Effect, Study, Symptom};
use crate::judge::compare::{Grid, Square, depth};

pub static CAUSE: Cause = Cause {
    id: Some("mine-overwritten"),
    advice: "Leave mines alone: test that a square is no mine before adding to it or giving it a \
         count.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let survey = study.survey(Symptom::Mine)?;
    let mines = || {
        survey.iter().flat_map(|trial| trial.squares()).filter(|(_, square)| square.right.is_mine())
    };
    let lost = || mines().filter(|&(_, mine)| mine.is_wrong_mine());
    let spares_lone_mines =
        !lost().any(is_lone) && mines().filter(|&mine| is_lone(mine)).count() >= ENOUGH;
    // A mine that the program never saw is another fault: its neighbours would not count it.
    let counted = lost().filter(|&(grid, mine)| is_counted(grid, mine)).count();

    let claim = Claim::of_squares(move |grid, square| {
        let is_as_said =
            square.right == Hint::Mine && !(spares_lone_mines && is_lone((grid, square)));
        square.is_wrong_mine().then_some(is_as_said)
    });
    if claim.support(&survey)? < ENOUGH || !(spares_lone_mines || 2 * counted > lost().count()) {
        return None;
    }
    let text = match spares_lone_mines {
        true => "A mine that touches another mine can lose its symbol.",
        false => "A mine is counted by its neighbours, but is not printed as a mine.",
    };
    let diagnosis = Diagnosis::new(claim, text).explains(Effect::Hides(Symptom::Mine));
    // Whether an overwritten mine still counts depends on the order of the program's steps.
    // A mine at the edge may go uncounted for a reason of its own.
    let is_uncounted = |(grid, mine): (Grid<'_>, Square)| {
        depth(grid.field, mine.row, mine.column) > 0
            && is_lone((grid, mine))
            && !is_counted(grid, mine)
    };
    Some(if spares_lone_mines || lost().any(is_uncounted) {
        diagnosis.hides_squares()
    } else {
        diagnosis
    })
}

fn is_lone((grid, mine): (Grid<'_>, Square)) -> bool {
    grid.mines_near(mine.row, mine.column).next().is_none()
}

fn is_counted(grid: Grid<'_>, mine: Square) -> bool {
    grid.field.neighbours(mine.row, mine.column).any(|(row, column)| {
        let count = grid.hints[(row, column)].count();
        count.is_some_and(|count| grid.shown_at(row, column).count() == Some(count))
    })
}
