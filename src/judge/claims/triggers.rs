//! What the inputs have in common that bring a crash on.

use std::rc::Rc;

use crate::board::Field;
use crate::judge::compare::Trial;
use crate::words::listed;

type Feature = (&'static str, fn(&Field) -> bool);

/// In both lists the broadest come first, since they claim least where the runs fit several.
const SIZES: [Feature; 6] = [
    ("", |_| true),
    ("more columns than rows", |field| field.columns() > field.rows()),
    ("more rows than columns", |field| field.rows() > field.columns()),
    ("a side over 9", |field| field.rows().max(field.columns()) > 9),
    ("a single row", |field| field.rows() == 1),
    ("a single column", |field| field.columns() == 1),
];
const CONTENTS: [Feature; 8] = [
    ("", |_| true),
    ("a mine", |field| field.as_slice().contains(&true)),
    ("a safe square", |field| field.as_slice().contains(&false)),
    ("a mine at its edge", |field| has_in_line(field, true, true)),
    ("a safe square at its edge", |field| has_in_line(field, false, true)),
    ("a mine in its last row or column", |field| has_in_line(field, true, false)),
    ("a safe square in its last row or column", |field| has_in_line(field, false, false)),
    ("two mines side by side", has_touching_mines),
];

/// A size and a content, which one field of an input has to have.
#[derive(Clone, Copy)]
pub struct Trigger([Feature; 2]);

impl Trigger {
    /// What every one of `runs` has that ends as `crash` does, and none that gets to its answer.
    pub fn find(crash: &Trial, runs: &[Rc<Trial>]) -> Option<Self> {
        let fits = |trigger: &Self, run: &Trial| match trigger.is_in(run) {
            true => !run.ends_well() && !run.has_answered(),
            false => !run.ends_like(crash),
        };
        let mut all =
            SIZES.into_iter().flat_map(|size| CONTENTS.map(|content| Self([size, content])));
        all.find(|trigger| runs.iter().all(|run| fits(trigger, run)))
    }

    pub fn is_in(self, trial: &Trial) -> bool {
        trial.fields.iter().any(|field| self.0.iter().all(|(_, has)| has(field)))
    }

    /// It is empty for a crash on every input.
    pub fn words(self) -> String {
        listed(self.0.iter().map(|(words, _)| words).filter(|words| !words.is_empty()))
    }
}

/// Whether the last row or column, or also the first, has a mine or else a safe square.
fn has_in_line(field: &Field, is_mine: bool, or_first: bool) -> bool {
    let is_outer = |at: usize, len: usize| at + 1 == len || (or_first && at == 0);
    let (rows, columns) = (field.rows(), field.columns());
    let mut squares = field.as_slice().iter().enumerate().filter(|(_, own)| **own == is_mine);
    squares.any(|(at, _)| is_outer(at / columns, rows) || is_outer(at % columns, columns))
}

fn has_touching_mines(field: &Field) -> bool {
    field.mines().any(|(row, column)| field.neighbours(row, column).any(|place| field[place]))
}
