//! Extra runs that tell whether a fault comes from an earlier field, or from size alone.

use minehint::Field;

use super::cases::probe;
use super::fault::{Fault, Symptom};
use super::runner::Runner;
use super::scope::Scope;
use super::trial::Trial;
use crate::failure::Failure;

/// A fault in counting shows in fewer rows and columns than this, and in fewer fields.
const LARGE: usize = 6;

impl Runner {
    /// Whether `fields` show `symptom`, or `None` if there is no time left to tell.
    fn shows(&mut self, fields: &[Field], symptom: Symptom) -> Result<Option<bool>, Failure> {
        Ok(self.trial(fields)?.map(|trial| trial.fault(symptom).is_some()))
    }

    /// Whether the second of two fields fails only because of the first.
    pub fn is_stale(
        &mut self,
        trial: &Trial,
        fault: &Fault,
        scope: Scope,
    ) -> Result<bool, Failure> {
        let [first, second] = &trial.fields[..] else { return Ok(false) };
        // A program that overruns its arrays spoils the next field that way too.
        let has_size_limit = scope.max_rows.min(scope.max_columns) < usize::MAX;
        if has_size_limit && first.rows().max(first.columns()) >= LARGE {
            return Ok(false);
        }
        let mut controls = vec![vec![first.clone()], vec![second.clone()]];
        if fault.symptom != Symptom::Squares {
            // A crash on any second field at all is some other fault.
            controls.push(vec![second.clone(); 2]);
        } else if trial.suspect(fault) != 1
            || trial.sections.len() < 2
            || fault.place.is_some_and(|place| place.square.is_none())
        {
            return Ok(false);
        }
        for control in controls {
            if self.shows(&control, fault.symptom)? != Some(false) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the size of `trial` alone is to blame. If so, this gives the threshold in words,
    /// and the part of `scope` that lies below it.
    pub fn size_limit(
        &mut self,
        trial: &Trial,
        symptom: Symptom,
        mut scope: Scope,
    ) -> Result<Option<(String, Scope)>, Failure> {
        let (count, rows, columns) =
            (trial.fields.len(), trial.fields[0].rows(), trial.fields[0].columns());
        let side = rows.max(columns);
        if count > 1 {
            scope.max_fields = count - 1;
            return Ok(self
                .is_count_limit(count, symptom)?
                .then(|| (format!("{count} fields in one input"), scope)));
        }
        if side < LARGE {
            return Ok(None);
        }
        let (by_rows, by_columns, threshold) = if rows.min(columns) >= LARGE {
            let holds = self.is_threshold((rows - 1, columns - 1), (rows, columns), symptom)?;
            (
                holds.then_some(rows),
                holds.then_some(columns),
                format!("{rows} rows by {columns} columns"),
            )
        } else {
            // The narrow side is widened, so that random mines give the fault room to show.
            let narrow = LARGE - 1;
            let by_rows = self.is_threshold((side - 1, narrow), (side, narrow), symptom)?;
            let by_columns = self.is_threshold((narrow, side - 1), (narrow, side), symptom)?;
            let axes = [by_rows.then_some("rows"), by_columns.then_some("columns")];
            let axes = axes.into_iter().flatten().collect::<Vec<_>>().join(" or ");
            (by_rows.then_some(side), by_columns.then_some(side), format!("{side} {axes}"))
        };
        scope.max_rows = by_rows.map_or(scope.max_rows, |rows| scope.max_rows.min(rows - 1));
        scope.max_columns =
            by_columns.map_or(scope.max_columns, |columns| scope.max_columns.min(columns - 1));
        let max = *self.format.sides().end();
        let holds = !scope.admits(&trial.fields[0])
            && self.fails(&[probe(max, max, 0)], symptom)? == Some(true);
        Ok(holds.then_some((threshold, scope)))
    }

    /// Whether random fields pass at the size `below` and fail at the size `at`.
    fn is_threshold(
        &mut self,
        below: (usize, usize),
        at: (usize, usize),
        symptom: Symptom,
    ) -> Result<bool, Failure> {
        let mut fails_at = false;
        for variant in 0..2 {
            if self.fails(&[probe(below.0, below.1, variant)], symptom)? != Some(false) {
                return Ok(false);
            }
            fails_at =
                fails_at || self.fails(&[probe(at.0, at.1, variant)], symptom)? == Some(true);
        }
        Ok(fails_at)
    }

    /// Overrun memory gives wrong squares on one input and a crash on the next, so both count.
    fn fails(&mut self, fields: &[Field], symptom: Symptom) -> Result<Option<bool>, Failure> {
        let fails = |trial: Trial| trial.fault(symptom).is_some() || trial.sections.is_empty();
        Ok(self.trial(fields)?.map(fails))
    }

    fn is_count_limit(&mut self, count: usize, symptom: Symptom) -> Result<bool, Failure> {
        let fields = |count: usize| {
            (0..count as u64).map(|variant| probe(3, 3, variant)).collect::<Vec<_>>()
        };
        Ok(count >= LARGE
            && self.fails(&fields(count - 1), symptom)? == Some(false)
            && self.fails(&fields(count), symptom)? == Some(true))
    }
}
