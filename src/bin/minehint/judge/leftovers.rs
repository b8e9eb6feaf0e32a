//! A solution that reads every field into one array and never clears it.
//!
//! It needs the fields in order, so unlike a [`Model`](super::Model) it is tried as they go by.

use minehint::{Field, Format};

use super::fault::Section;
use super::spelling;

/// The array's side: the largest that any judge gives, and a border.
const SIDE: usize = 101;

#[derive(Debug)]
pub struct Leftovers {
    mines: Vec<bool>,
    /// Whether each row is followed by a string's end, which clears one more square.
    terminated: bool,
    /// How many wrong squares it has reproduced, or `None` once it has failed to.
    explained: Option<usize>,
}

impl Leftovers {
    pub fn new(terminated: bool) -> Self {
        Self { mines: vec![false; SIDE * SIDE], terminated, explained: Some(0) }
    }

    pub fn explained(&self) -> usize {
        self.explained.unwrap_or(0)
    }

    pub fn follow(&mut self, format: Format, section: &Section) {
        let field = &section.piece.field;
        let (rows, columns) = (field.rows(), field.columns());
        let Some(explained) = self.explained.take().filter(|_| rows.max(columns) < SIDE) else {
            return;
        };
        for row in 0..rows {
            for column in 0..columns + usize::from(self.terminated) {
                self.mines[row * SIDE + column] = field.is_mine(row, column);
            }
        }
        let bordered =
            Field::from_fn(rows + 1, columns + 1, |row, column| self.mines[row * SIDE + column]);
        let mut predicted = spelling::hints(format, &bordered);
        predicted.truncate(rows);
        predicted.iter_mut().for_each(|row| row.truncate(columns));
        if predicted == section.printed {
            self.explained = Some(
                explained + spelling::differences(&predicted, &spelling::hints(format, field)),
            );
        }
    }
}
