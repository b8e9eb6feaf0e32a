//! What the findings so far explain, and so what in a new output is news.

use std::rc::Rc;

use super::causes::Weights;
use super::compare::{Kind, Piece, Sample, Shape, Square, Trial};
use super::solution::End;
use crate::board::{Field, Hint, Hints};
use crate::format::Dialect;
use crate::words::{counted, quoted};

#[derive(Clone, Debug)]
pub(super) struct Known {
    dialect: Dialect,
    /// What the program prints for a count of 0, and what it adds the other counts to.
    pub zero: u8,
    pub digit_base: u8,
    pub counts: Counts,
    pub shape: Shape,
    /// Whether the program prints other text, so that a line too many is no news.
    pub has_stray_text: bool,
    /// The kinds of symptom that a finding covers wherever they show.
    excused: Vec<Symptom>,
    pub scope: Scope,
}

/// How the program counts.
#[derive(Clone, Debug)]
pub(super) enum Counts {
    Right,
    Measured(Rc<Weights>),
}

/// What can be wrong with a run, apart from the layout around the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symptom {
    /// It crashed, or had to be stopped.
    Ending,
    /// A field's rows are not there, or there are more rows than fields.
    Rows,
    /// A mine is not shown as one, or a safe square is.
    Mine,
    Count,
}

/// Where in a trial a fault shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Spot {
    pub field: usize,
    pub square: Option<(usize, usize)>,
    pub piece: Option<usize>,
    /// What is to be seen there, as a sentence.
    pub sight: String,
}

/// The inputs that no fault found so far would spoil.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    pub max_fields: usize,
    pub max_rows: usize,
    pub max_columns: usize,
    pub squares_only: bool,
}

impl Known {
    pub fn new(dialect: &Dialect) -> Self {
        let all = usize::MAX;
        let scope = Scope { max_fields: all, max_rows: all, max_columns: all, squares_only: false };
        let (dialect, zero) = (dialect.clone(), dialect.zero);
        Self {
            dialect,
            zero,
            digit_base: b'0',
            counts: Counts::Right,
            shape: Shape::Rows,
            has_stray_text: false,
            excused: Vec::new(),
            scope,
        }
    }

    pub fn excuse(&mut self, symptom: Symptom) {
        self.excused.push(symptom);
    }

    /// A fault may show in any way, so no symptom is news after it.
    pub fn excuse_all(&mut self) {
        self.excused = vec![Symptom::Ending, Symptom::Rows, Symptom::Mine, Symptom::Count];
    }

    pub fn excuses(&self, symptom: Symptom) -> bool {
        self.excused.contains(&symptom)
    }

    /// A fault spoils every run, so no more can be learned.
    pub fn give_up(&mut self) {
        self.scope.max_fields = 0;
    }

    pub fn has_given_up(&self) -> bool {
        self.scope.max_fields == 0
    }

    /// How the program prints `count`.
    pub fn spell(&self, count: u8) -> u8 {
        if count == 0 { self.zero } else { self.digit_base.saturating_add(count) }
    }

    /// The count that the program prints as `shown`.
    pub fn count(&self, shown: u8) -> Option<u8> {
        if shown == self.zero {
            Some(0)
        } else {
            shown.checked_sub(self.digit_base).filter(|&count| count < 20)
        }
    }

    /// The first symptom in `trial` that nothing explains yet.
    pub fn news(&self, trial: &Trial) -> Option<(Symptom, Spot)> {
        let symptoms = [Symptom::Mine, Symptom::Count, Symptom::Ending, Symptom::Rows];
        symptoms.into_iter().find_map(|symptom| Some((symptom, self.find(trial, symptom)?)))
    }

    /// Where `trial` first shows `symptom`, unless that is explained.
    pub fn find(&self, trial: &Trial, symptom: Symptom) -> Option<Spot> {
        if trial.passes() || self.excuses(symptom) || !self.scope.admits(&trial.fields) {
            return None;
        }
        let has_odd_shape = ![Shape::Rows, self.shape].contains(&trial.reading.shape);
        let unanswered = trial.reading.blocks.len();
        match symptom {
            Symptom::Ending => (trial.run.end != End::SUCCESS).then(|| Spot::at_field(unanswered)),
            // After a crash, ignore the missing output.
            Symptom::Rows if trial.run.end != End::SUCCESS || trial.reading.is_ambiguous => None,
            Symptom::Rows if has_odd_shape => {
                let shape = trial.reading.shape;
                let is_odd = |hints: &Hints| shape.size(hints) != (hints.rows(), hints.columns());
                Some(self.no_rows(trial, trial.hints.iter().position(is_odd).unwrap_or(0)))
            }
            Symptom::Rows if !trial.is_complete() => Some(self.no_rows(trial, unanswered)),
            Symptom::Rows => self.extra_row(trial).filter(|_| !self.has_stray_text),
            // Squares in a shape that the program is not known to print may be anything.
            _ if has_odd_shape => None,
            Symptom::Mine => self.find_square(trial, |_, square| self.is_wrong_mine(square)),
            Symptom::Count => {
                self.find_square(trial, |sample, square| self.is_new_count(trial, sample, square))
            }
        }
    }

    /// The first square that is really wrong, and passes `test`.
    pub fn find_square(
        &self,
        trial: &Trial,
        test: impl Fn(Sample<'_>, Square) -> bool,
    ) -> Option<Spot> {
        trial.samples().find_map(|sample| {
            let square = sample
                .squares()
                .find(|&square| square.is_wrong(&self.dialect) && test(sample, square))?;
            Some(Spot::at_square(&self.dialect, sample.index, square))
        })
    }

    pub fn is_wrong_mine(&self, square: Square) -> bool {
        let shows_mine = square.shown == self.dialect.answer_mine;
        if square.right == Hint::Mine {
            !shows_mine
        } else {
            shows_mine && square.shown != self.zero
        }
    }

    fn is_new_count(&self, trial: &Trial, sample: Sample<'_>, square: Square) -> bool {
        let Hint::Safe(right) = square.right else { return false };
        let predicted = match &self.counts {
            Counts::Right => Some(right),
            Counts::Measured(weights) => weights.predict(sample.field, square.row, square.column),
        };
        // A line that is not printed may not have been read either.
        let is_beside_gap = match trial.reading.shape {
            Shape::Short { row, column } => {
                (row && square.row + 2 == sample.field.rows())
                    || (column && square.column + 2 == sample.field.columns())
            }
            _ => false,
        };
        predicted.is_some_and(|count| self.spell(count) != square.shown)
            && !self.is_wrong_mine(square)
            && !is_beside_gap
    }

    /// Says how the lines for a field are not its rows, without taking any of them for squares.
    fn no_rows(&self, trial: &Trial, index: usize) -> Spot {
        let (field, number) = (&trial.fields[index], trial.number(index));
        let size =
            format!("{} of {}", counted(field.rows(), "row"), counted(field.columns(), "square"));
        let rest = trial
            .pieces_before(index)
            .map(|(_, piece)| piece)
            .filter(|piece| matches!(piece.kind, Kind::Symbols | Kind::Words));
        let width = self.dialect.answer_layout(field.columns()).stride - 1;
        let odd_line = rest
            .clone()
            .filter(|piece| piece.kind == Kind::Symbols)
            .take(field.rows())
            .find(|piece| piece.span.len() != width);
        let sight = match odd_line {
            Some(Piece { line, span, .. }) => {
                let (line, length) = (
                    trial.window.lines_before + *line as u64 + 1,
                    counted(span.len(), "character"),
                );
                format!(
                    "The answer to field {number} should be {size}, and line {line} of the output \
                     has {length}."
                )
            }
            None if index >= trial.reading.blocks.len() && rest.count() == 0 => {
                format!("The output ends before the rows of field {number}.")
            }
            None => format!(
                "The answer to field {number} should be {size}, and no such lines can be found \
                 for it."
            ),
        };
        Spot { sight, ..Spot::at_field(index) }
    }

    fn extra_row(&self, trial: &Trial) -> Option<Spot> {
        trial.reading.blocks.iter().all(|block| block.is_certain).then_some(())?;
        let last = trial.fields.len() - usize::from(trial.window.is_cut);
        (0..=last).find_map(|field| {
            let (piece, _) = trial.pieces_before(field).find(|(_, piece)| {
                piece.kind == Kind::Symbols
                    && self.looks_like_answer(trial.text_of(piece))
                    && !self.dialect.is_title(trial.text_of(piece))
            })?;
            let sight = format!(
                "The line {} is more than the answer has.",
                quoted(trial.text_of(&trial.reading.pieces[piece]))
            );
            Some(Spot { field, square: None, piece: Some(piece), sight })
        })
    }

    /// Whether `text` has the look of a row of some answer, and not of debug output.
    pub fn looks_like_answer(&self, text: &[u8]) -> bool {
        let squares = text.trim_ascii().iter().step_by(1 + usize::from(self.dialect.answer_spaced));
        let is_square = |&byte: &u8| {
            matches!(byte, b'1'..=b'8') || [self.zero, self.dialect.answer_mine].contains(&byte)
        };
        squares.len() > 3 && squares.clone().all(is_square)
    }
}

impl Spot {
    pub fn at_field(field: usize) -> Self {
        Self { field, ..Self::default() }
    }

    pub fn at_square(dialect: &Dialect, field: usize, square: Square) -> Self {
        let (shown, right) = (char::from(square.shown), dialect.symbol(square.right));
        let sight = match shown {
            // A number above 9 is held as one of these, so they may not be what was printed.
            ':'..='~' | '-' => format!("A square does not show the {right:?} that belongs there."),
            _ => format!("A square shows {shown:?} where {right:?} belongs."),
        };
        Self { field, square: Some((square.row, square.column)), piece: None, sight }
    }
}

impl Scope {
    pub fn admits(&self, fields: &[Field]) -> bool {
        fields.len() <= self.max_fields && fields.iter().all(|field| self.fits(field))
    }

    pub fn select(&self, fields: &[Field]) -> Vec<Field> {
        fields.iter().filter(|field| self.fits(field)).take(self.max_fields).cloned().collect()
    }

    fn fits(&self, field: &Field) -> bool {
        let (rows, columns) = (field.rows(), field.columns());
        rows <= self.max_rows
            && columns <= self.max_columns
            && (rows == columns || !self.squares_only)
    }
}
