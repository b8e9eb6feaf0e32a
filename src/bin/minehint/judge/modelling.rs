//! Extra runs that find the model of a program's logic, and show each of its mistakes.

use minehint::Field;

use super::cases::{fits, probe};
use super::fault::Symptom;
use super::finding::Finding;
use super::model::{Mistake, Model};
use super::runner::Runner;
use super::trial::Trial;
use super::{evidence, shrink};
use crate::failure::Failure;

impl Runner {
    /// Runs each shape alone, so that no field can spoil another. A hang gives `None`.
    fn probe_all(&mut self, shapes: &[(usize, usize)]) -> Result<Option<Vec<Trial>>, Failure> {
        let mut trials = Vec::new();
        for &(rows, columns) in shapes {
            match self.trial(&[probe(rows, columns, 0)])? {
                Some(trial) if trial.fault(Symptom::Hang).is_none() => trials.push(trial),
                _ => return Ok(None),
            }
        }
        Ok(Some(trials))
    }

    /// Sets the model to what the program does on `shapes`, and returns whether it fits exactly.
    fn fit(&mut self, shapes: &[(usize, usize)]) -> Result<bool, Failure> {
        self.model = Model::CORRECT;
        let Some(trials) = self.probe_all(shapes)? else { return Ok(false) };
        let sections: Vec<_> = trials.into_iter().flat_map(|trial| trial.sections).collect();
        self.model = evidence::fit(self.format, &sections);
        Ok(self
            .probe_all(shapes)?
            .is_some_and(|trials| trials.iter().all(Trial::has_right_squares)))
    }

    /// Finds the model of the program's logic. If it works on square fields and on no others,
    /// this gives a trial that shows so.
    pub fn find_model(&mut self) -> Result<Option<Trial>, Failure> {
        let (squares, oblongs) = ([(8, 8), (7, 7), (5, 5)], [(7, 9), (9, 6), (4, 5), (6, 3)]);
        if self.format.is_square() {
            return self.fit(&squares).map(|_| None);
        }
        if self.fit(&[squares[0], oblongs[0], oblongs[1]])? {
            return Ok(None);
        }
        let partial = self.model;
        if self.fit(&squares)?
            && let Some(mut trials) = self.probe_all(&oblongs)?
            && !trials.iter().any(Trial::has_right_squares)
        {
            return Ok(trials.pop());
        }
        self.model = partial;
        Ok(None)
    }

    /// Shows one of the model's mistakes. The model does the shrinking, and one run confirms it.
    pub fn demonstrate(&mut self, mistake: &Mistake) -> Result<Option<Finding>, Failure> {
        let (format, model) = (self.format, self.model);
        let shows = |field: &Field| {
            let (rows, columns) = model.size(field);
            // A difference in white space alone would be a lesser verdict than the mistake earns.
            let marks =
                |model: &Model| model.rows(format, field).concat().trim_ascii_end().to_vec();
            rows.min(columns) > 0 && marks(&model) != marks(&mistake.mended)
        };
        let start =
            [probe(8, 8, 0), probe(7, 9, 0), probe(9, 6, 0), probe(7, 7, 0), probe(5, 5, 0)];
        let Some(start) = start.into_iter().find(|field| fits(format, field) && shows(field))
        else {
            return Ok(None);
        };
        let start = [start];
        let smallest =
            shrink::shrink(format, false, &start, 0, &mut |fields| Ok(Some(shows(&fields[0]))))?;
        let confirmed = self.trial(&smallest)?.is_some_and(|trial| trial.has_right_squares());

        self.model = mistake.mended;
        let trial = self.trial(if confirmed { &smallest } else { &start });
        self.model = model;
        Ok(trial?.and_then(|trial| {
            let finding = trial.finding(trial.fault(Symptom::Squares)?);
            Some(Finding {
                cause: Some(mistake.cause),
                message: mistake.message.clone(),
                ..finding
            })
        }))
    }
}
