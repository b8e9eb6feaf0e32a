//! What the inputs have in common that bring a crash on.

use std::rc::Rc;

use crate::board::Field;
use crate::judge::compare::Trial;
use crate::words::listed;

type Feature = (&'static str, fn(&Field) -> bool);

/// In both lists the broadest come first, since they claim least where the runs fit several.
const SIZES: [Feature; 7] = [
    ("", |_| true),
    ("more columns than rows", |field| field.columns() > field.rows()),
    ("more rows than columns", |field| field.rows() > field.columns()),
    ("a side over 9", |field| field.rows().max(field.columns()) > 9),
    ("a single row or column", |field| field.rows().min(field.columns()) == 1),
    ("a single row", |field| field.rows() == 1),
    ("a single column", |field| field.columns() == 1),
];
const CONTENTS: [Feature; 8] = [
    ("", |_| true),
    ("a mine", |field| field.as_slice().contains(&true)),
    ("a safe square", |field| field.as_slice().contains(&false)),
    ("a mine at its edge", |field| edge(field).any(|at| field[at])),
    ("a safe square at its edge", |field| edge(field).any(|at| !field[at])),
    ("a mine in its last row or column", |field| far_edge(field).any(|at| field[at])),
    ("a safe square in its last row or column", |field| far_edge(field).any(|at| !field[at])),
    ("two mines side by side", has_touching_mines),
];

/// A size and a content, which one field of an input has to have.
#[derive(Clone, Copy)]
pub struct Trigger([Feature; 2]);

impl Trigger {
    /// What every one of `runs` has that ends as `crash` does, and none that gets to its answer.
    pub fn find(crash: &Trial, runs: &[Rc<Trial>]) -> Option<Self> {
        // A lone square is often a case of its own in a program.
        let is_lone = |run: &Trial| run.fields.iter().all(|field| field.as_slice().len() == 1);
        let fits = |trigger: &Self, run: &Trial| match trigger.is_in(run) {
            true if is_lone(run) => true,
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

fn edge(field: &Field) -> impl Iterator<Item = (usize, usize)> {
    let opposite = |(row, column)| (field.rows() - 1 - row, field.columns() - 1 - column);
    far_edge(field).flat_map(move |square| [square, opposite(square)])
}

/// The last row and the last column.
fn far_edge(field: &Field) -> impl Iterator<Item = (usize, usize)> {
    let (rows, columns) = (field.rows(), field.columns());
    let last_row = (0..columns).filter(move |_| rows > 0).map(move |column| (rows - 1, column));
    last_row.chain((0..rows).filter(move |_| columns > 0).map(move |row| (row, columns - 1)))
}

fn has_touching_mines(field: &Field) -> bool {
    field.mines().any(|(row, column)| field.neighbours(row, column).any(|place| field[place]))
}
