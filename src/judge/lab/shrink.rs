//! Makes a failing input smaller while it still shows its fault.

use std::rc::Rc;

use super::Lab;
use super::probes::{self, crop, filled};
use crate::board::Field;
use crate::judge::compare::{Spot, Trial};

/// The most runs that one fault is shrunk for.
const BUDGET: u32 = 14;

impl Lab<'_> {
    /// `shows` finds the fault in a trial, and has found it at `spot` in `trial`.
    pub fn shrink(
        &mut self,
        mut trial: Rc<Trial>,
        mut spot: Spot,
        shows: &dyn Fn(&Trial) -> Option<Spot>,
    ) -> (Rc<Trial>, Spot) {
        let last_run = self.runs + BUDGET;
        // A run that had to be stopped is not shrunk, since each try would take long.
        while !trial.run.end.is_stopped() {
            let weight = weight(&trial.fields);
            let mut smaller = self
                .candidates(&trial.fields, &spot)
                .into_iter()
                .filter(|fields| self::weight(fields) < weight);
            let found = smaller.find_map(|fields| {
                let trial =
                    if self.runs < last_run { self.run(&fields)? } else { self.recall(&fields)? };
                Some((shows(&trial)?, trial))
            });
            let Some(found) = found else { break };
            (spot, trial) = found;
        }
        (trial, spot)
    }

    /// Simpler inputs, those that remove most first.
    fn candidates(&self, fields: &[Field], spot: &Spot) -> Vec<Vec<Field>> {
        let at = spot.field.min(fields.len() - 1);
        let min = probes::side(self.dialect, 1);
        let mut candidates = Vec::new();
        if fields.len() > 1 {
            let from_before = at.saturating_sub(1)..at.max(1) + 1;
            let parts = [at..at + 1, from_before, at / 2..at + 1, 0..at + 1];
            candidates.extend(parts.map(|part| fields[part].to_vec()));
        }
        // A crash loses the output that was buffered, and so seems to come earlier than it does.
        if at + 1 < fields.len() {
            let (earlier, later) = fields.split_at(fields.len() / 2);
            candidates.extend([later.to_vec(), earlier.to_vec()]);
        }
        candidates.push(vec![filled(min, min, false); fields.len()]);
        if fields.len() > 3 {
            return candidates;
        }
        for index in (0..fields.len()).rev() {
            let focus = spot.square.filter(|_| index == at);
            candidates.extend(
                simpler(&fields[index], focus, self.dialect.is_square())
                    .into_iter()
                    .map(|field| [&fields[..index], &[field], &fields[index + 1..]].concat()),
            );
        }
        candidates
    }
}

/// Fewer squares first, and then fewer mines.
fn weight(fields: &[Field]) -> (usize, usize) {
    let squares = fields.iter().map(|field| field.rows() * field.columns() + 1).sum();
    (squares, fields.iter().map(|field| field.mines().count()).sum())
}

fn simpler(field: &Field, focus: Option<(usize, usize)>, keep_square: bool) -> Vec<Field> {
    let (rows, columns) = (field.rows(), field.columns());
    let (row, column) = focus.unwrap_or_default();
    // A window of each size that keeps the focus, and as many of its neighbours as it can.
    let around = |height: usize, width: usize| {
        let (height, width) = (height.min(rows), width.min(columns));
        let start = |at: usize, len: usize, all: usize| at.saturating_sub(len / 2).min(all - len);
        crop(field, (start(row, height, rows), start(column, width, columns)), height, width)
    };
    let mut fields = vec![around(3, 3), around(rows.div_ceil(2), columns.div_ceil(2))];
    let (fewer_rows, fewer_columns) = (rows.saturating_sub(1), columns.saturating_sub(1));
    if keep_square {
        let corners = [(0, 0), (1, 1), (0, 1), (1, 0)];
        fields.extend(corners.map(|corner| crop(field, corner, fewer_rows, fewer_columns)));
    } else {
        fields.extend([
            around(1, columns),
            around(rows, 1),
            around(rows.div_ceil(2), columns),
            around(rows, columns.div_ceil(2)),
        ]);
        fields.extend([0, 1].map(|top| crop(field, (top, 0), fewer_rows, columns)));
        fields.extend([0, 1].map(|left| crop(field, (0, left), rows, fewer_columns)));
    }
    // Without one inner line, the edges stay as they are.
    if !keep_square && rows > 2 {
        fields.push(Field::from_fn(rows - 1, columns, |r, c| {
            field.is_mine(r + usize::from(r >= rows / 2), c)
        }));
    }
    if !keep_square && columns > 2 {
        fields.push(Field::from_fn(rows, columns - 1, |r, c| {
            field.is_mine(r, c + usize::from(c >= columns / 2))
        }));
    }
    fields.retain(|field| field.rows() > 0 && field.columns() > 0);
    fields.push(filled(rows, columns, false));
    fields.extend(field.mines().take(8).map(|mine| {
        Field::from_fn(rows, columns, |row, column| {
            (row, column) != mine && field.is_mine(row, column)
        })
    }));
    fields
}
