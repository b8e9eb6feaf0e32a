use std::rc::Rc;

use crate::board::Hint;
use crate::judge::claims::{
    Bearing, Cause, Claim, Diagnosis, ENOUGH, Effect, Family, Manual, Study, Symbols, Symptom,
};
use crate::judge::compare::{self, Sample, Shown, Spot, Trial};
use crate::words::quoted;

pub static CAUSE: Cause = Cause {
    id: Some("wrong-mine-symbol"),
    advice: &[(
        Family::Any,
        "Look at what is printed for a mine, and compare it with the expected output.",
    )],
    manual: Manual {
        summary: "Prints another symbol for every mine",
        language: Family::C,
        wrong: "putchar('#');",
        right: "putchar('*');",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    in_squares(study, trial).or_else(|| in_unreadable_rows(study, trial))
}

fn in_squares(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let known = study.known.symbols;
    let mine =
        trial.samples().flat_map(Sample::squares).find(|square| square.right == Hint::Mine)?.shown;
    // A number that is not negative may be a count that was written over the mine.
    if !matches!(mine, Shown::Symbol(_) | Shown::Number(..0)) || mine == known.zero {
        return None;
    }
    let claim = Claim::of_squares(move |_, square| match square.right {
        Hint::Mine => Some(square.shown == mine),
        Hint::Safe(_) => (square.shown == mine).then_some(false),
    });
    let claim = study.surveyed(trial, Symptom::Mine, claim, ENOUGH)?;
    let text = format!("Every mine is printed as {mine}.");
    Some(Diagnosis::new(claim, text).explains(Effect::Symbols(Symbols { mine, ..known })))
}

/// A symbol of several bytes, such as `-1` or an emoji, leaves no rows that can be read.
fn in_unreadable_rows(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    study.known.find(trial, Symptom::Rows)?;
    let (symbol, _) = in_place_of_mines(trial)?;
    let text = format!("Every mine is printed as {}.", quoted(&symbol));
    let claim = Claim::new(move |trial| {
        let mut squares = trial.samples().flat_map(Sample::squares);
        match in_place_of_mines(trial) {
            Some((found, evidence)) if found == symbol => {
                Bearing::Shows { spot: Spot::default(), evidence }
            }
            Some(_) => Bearing::Refutes,
            None if squares.any(|square| square.right.is_mine() && !square.is_wrong) => {
                Bearing::Refutes
            }
            None => Bearing::Silent,
        }
    });
    let claim = study.surveyed(trial, Symptom::Rows, claim, ENOUGH)?;
    Some(Diagnosis::new(claim, text).hides_squares().explains(Effect::Hides(Symptom::Rows)))
}

/// The symbol that turns the right answer into the output when it is put for each mine, and the
/// number of mines. White space is left out of both.
fn in_place_of_mines(trial: &Trial) -> Option<(Vec<u8>, usize)> {
    let visible = |text: &[u8]| -> Vec<u8> {
        text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
    };
    let mine = trial.dialect.answer_mine;
    let printed = visible(&trial.text);
    let right = visible(&compare::answer(&trial.dialect, &trial.fields, trial.number(0)));
    let between_mines: Vec<_> = right.split(|&byte| byte == mine).collect();
    let mines = between_mines.len() - 1;
    let len = printed.len().checked_sub(right.len() - mines)?.checked_div(mines)?;
    let symbol = printed.get(between_mines[0].len()..)?.get(..len)?;
    // Where the format spells mines and zeros alike, the symbol stands for both.
    if len < 2 || symbol.contains(&mine) || mine == trial.dialect.zero {
        return None;
    }
    // A symbol with a space in it, such as `[ ]`, would be misquoted.
    let is_as_printed = trial.text.windows(len).any(|text| text == symbol);
    (is_as_printed && between_mines.join(symbol) == printed).then(|| (symbol.into(), mines))
}
