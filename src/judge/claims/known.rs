//! What the diagnoses so far explain, and so what in an output is still to be explained.

use std::rc::Rc;

use super::triggers::Trigger;
use super::weights::{NeighbourCheck, Weights};
use crate::board::Field;
use crate::judge::compare::{Grid, Kind, Shown, Spot, Square, Trial};
use crate::judge::solution::End;
use crate::words::{counted, quoted};

/// What can be wrong with a run, apart from the layout around the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// A mine is not shown as one, or a safe square is.
    Mine,
    Count,
    /// It crashed, or had to be stopped.
    Ending,
    /// A field's rows are not there, or there are more rows than fields.
    Rows,
}

/// What a diagnosis explains.
#[derive(Clone)]
pub enum Effect {
    /// These of the measured weights are wrong.
    Weights(Rc<Weights>, Vec<NeighbourCheck>),
    /// Other text is printed, which explains extra lines, and too much output on a large input.
    StrayText,
    /// Runs end as this one does.
    Ending(Rc<Trial>),
    /// Every run fails whose input has this.
    Trigger(Trigger),
    /// The fault may bring this symptom about anywhere, in a way that cannot be foreseen.
    Hides(Symptom),
    SpoilsAllBut(Inputs),
}

/// The inputs that a fault does not spoil, and on which other faults can still be looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inputs {
    OneField,
    UpToSide(usize),
    UpToArea(usize),
    SquareFields,
    None,
}

#[derive(Clone, Default)]
pub struct Known {
    weights: Option<Rc<Weights>>,
    wrong_checks: Vec<NeighbourCheck>,
    triggers: Vec<Trigger>,
    pub has_stray_text: bool,
    endings: Vec<Rc<Trial>>,
    hidden: Vec<Symptom>,
    limits: Vec<Inputs>,
}

impl Known {
    pub fn new(effects: impl IntoIterator<Item = Effect>) -> Self {
        let mut known = Self::default();
        for effect in effects {
            match effect {
                Effect::Weights(weights, checks) => {
                    known.weights = Some(weights);
                    known.wrong_checks.extend(checks);
                }
                Effect::Trigger(trigger) => known.triggers.push(trigger),
                Effect::StrayText => known.has_stray_text = true,
                Effect::Ending(trial) => known.endings.push(trial),
                Effect::Hides(symptom) => known.hidden.push(symptom),
                Effect::SpoilsAllBut(inputs) => known.limits.push(inputs),
            }
        }
        known
    }

    pub fn hides(&self, symptom: Symptom) -> bool {
        self.hidden.contains(&symptom)
    }

    pub fn is_limited_to(&self, inputs: Inputs) -> bool {
        self.limits.contains(&inputs)
    }

    /// Whether no fault found so far spoils `fields`.
    pub fn admits(&self, fields: &[Field]) -> bool {
        (fields.len() <= 1 || !self.is_limited_to(Inputs::OneField))
            && fields.iter().all(|field| self.fits(field))
    }

    /// As many of `fields` as it admits.
    pub fn select(&self, fields: &[Field]) -> Vec<Field> {
        let most = if self.is_limited_to(Inputs::OneField) { 1 } else { fields.len() };
        fields.iter().filter(|field| self.fits(field)).take(most).cloned().collect()
    }

    fn fits(&self, field: &Field) -> bool {
        let (rows, columns) = (field.rows(), field.columns());
        self.limits.iter().all(|inputs| match *inputs {
            Inputs::OneField => true,
            Inputs::UpToSide(side) => rows.max(columns) <= side,
            Inputs::UpToArea(area) => rows * columns <= area,
            Inputs::SquareFields => rows == columns,
            Inputs::None => false,
        })
    }

    pub fn first_unexplained(&self, trial: &Trial) -> Option<(Symptom, Spot)> {
        let symptoms = [Symptom::Mine, Symptom::Count, Symptom::Ending, Symptom::Rows];
        symptoms.into_iter().find_map(|symptom| Some((symptom, self.find(trial, symptom)?)))
    }

    /// Whether the known faults predict every square. A symptom that is only hidden does not count.
    pub fn fully_explains(&self, trial: &Trial) -> bool {
        let without_hiding = Self { hidden: Vec::new(), ..self.clone() };
        trial.is_complete()
            && self.admits(&trial.fields)
            && without_hiding.first_unexplained(trial).is_none()
    }

    /// Where `trial` first shows `symptom`, unless that is explained.
    pub fn find(&self, trial: &Trial, symptom: Symptom) -> Option<Spot> {
        if trial.passes() || self.hides(symptom) || !self.admits(&trial.fields) {
            return None;
        }
        let unanswered = trial.reading.blocks.len();
        match symptom {
            Symptom::Ending => self.is_new_ending(trial).then(|| Spot::at_field(unanswered)),
            // Rows that a crash has cut off are no fault of their own.
            Symptom::Rows if self.is_cut_off(trial) || trial.reading.is_ambiguous => None,
            Symptom::Rows if !trial.is_complete() => no_rows(trial, unanswered),
            Symptom::Rows => extra_row(trial).filter(|_| !self.has_stray_text),
            Symptom::Mine => find_square(trial, |_, square| square.is_wrong_mine()),
            Symptom::Count => find_square(trial, |grid, square| self.is_new_count(grid, square)),
        }
    }

    /// Whether a run ends badly, unless that is known to happen only after the answer.
    fn is_cut_off(&self, trial: &Trial) -> bool {
        let is_late = |known: &Rc<Trial>| {
            known.has_answered() && known.crash.is_some() && known.ends_like(trial)
        };
        !trial.ends_well() && (trial.text.is_empty() || !self.endings.iter().any(is_late))
    }

    /// Whether a run crashes or is stopped, unless known stray text took it over the output limit.
    pub fn ends_badly(&self, trial: &Trial) -> bool {
        let is_flood = trial.run.end == End::OutputLimit && trial.is_large();
        !(trial.ends_well() || (is_flood && self.has_stray_text))
    }

    pub fn is_new_ending(&self, trial: &Trial) -> bool {
        self.ends_badly(trial)
            && self.admits(&trial.fields)
            && !self.endings.iter().any(|known| known.ends_like(trial))
            && !self.triggers.iter().any(|trigger| trigger.is_in(trial))
    }

    fn is_new_count(&self, grid: Grid<'_>, square: Square) -> bool {
        let expected = match &self.weights {
            Some(weights) => weights.predict(grid.field, square, &self.wrong_checks),
            None => square.right.count(),
        };
        // A line that is not printed may not have been read either.
        let mut neighbours = grid.field.neighbours(square.row, square.column);
        expected.is_some_and(|count| !square.shows(count.into()))
            && !square.is_wrong_mine()
            && neighbours.all(|(row, column)| grid.shown_at(row, column) != Shown::Missing)
    }

    /// The inputs that no fault spoils, in words, unless that is all of them.
    pub fn scope(&self) -> Option<&'static str> {
        Some(match self.limits.first()? {
            Inputs::OneField => "a field that is alone in its input",
            Inputs::SquareFields => "square fields",
            _ => "small fields",
        })
    }
}

/// The first square that is really wrong, and passes `test`.
fn find_square(trial: &Trial, test: impl Fn(Grid<'_>, Square) -> bool) -> Option<Spot> {
    let (grid, square) = trial.wrong_squares().find(|&(grid, square)| test(grid, square))?;
    Some(grid.spot(square))
}

/// Describes why the lines for a field cannot be read as its rows.
fn no_rows(trial: &Trial, index: usize) -> Option<Spot> {
    let field = &trial.fields[index];
    let number = trial.number(index);
    let size =
        format!("{} of {}", counted(field.rows(), "row"), counted(field.columns(), "square"));
    let wanted = format!("The answer to field {number} should be {size}");
    let pieces = trial.pieces_before(index);
    let mut own = (trial.title(index).map_or(pieces.start, |title| title + 1)..pieces.end)
        .take_while(|&at| trial.piece(at).kind != Kind::Title);
    let lines = own.clone().filter(|&at| trial.piece(at).kind == Kind::Symbols);
    let (rows, width) = trial.profile.size(&trial.hints[index]);
    if let Some(at) = lines.take(rows).find(|&at| !trial.piece(at).widths.contains(&width)) {
        let length = counted(trial.text_of(at).len(), "character");
        return Some(Spot::at_piece(index, at, format!("{wanted}, and a line has {length}.")));
    }
    let piece = own.next();
    let description = match piece.map(|at| trial.text_of(at)) {
        Some(line) if line.trim_ascii().is_empty() => {
            format!("{wanted}, and an empty line stands there.")
        }
        Some(line) => {
            format!("{wanted}, and the lines from {} on do not read as one.", quoted(line))
        }
        None => format!("{wanted}, and no such lines can be found for it."),
    };
    trial.ends_well().then_some(Spot { field: index, square: None, piece, description })
}

fn extra_row(trial: &Trial) -> Option<Spot> {
    let is_row = |&at: &usize| {
        trial.piece(at).kind == Kind::Symbols
            && trial.looks_like_row(at)
            && !trial.dialect.is_title(trial.text_of(at))
    };
    let (field, at) = (0..=trial.fields.len())
        .find_map(|field| Some((field, trial.pieces_before(field).find(is_row)?)))?;
    let description =
        format!("The line {} is more than the answer has.", quoted(trial.text_of(at)));
    trial.is_certain().then(|| Spot::at_piece(field, at, description))
}
