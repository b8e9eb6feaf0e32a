//! Faults around and between the squares. They are seen directly, in the labelled pieces.

mod lines;
mod rows;
pub(super) mod titles;

use std::rc::Rc;

use self::lines::STRAY_TEXT;
use self::rows::CELLS_DROPPED;
use self::titles::{WRONG_NUMBER, WRONG_TITLE};
use super::{Cause, Detector};
use crate::format::Dialect;
use crate::judge::compare::{Shape, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::{Known, Spot, Symptom};
use crate::judge::lab::probes;
use crate::judge::report::Verdict;

pub const DETECTORS: &[Detector] = &[layout];

/// White space that is wrong in a way that has no name.
static LOOSE_SPACE: Cause = Cause { id: None, verdict: Verdict::PresentationError, fix: None };

fn layout(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let (dialect, known) = (inquiry.dialect, inquiry.known.clone());
    // After a fault that spoils everything, only this trial's first title is still worth a word.
    let is_spoiled = known.has_given_up();
    for (cause, spot) in Inspection::of(dialect, &known, trial) {
        let is_title = [&WRONG_TITLE, &WRONG_NUMBER].contains(&cause)
            && spot.field == 0
            && trial.is_complete();
        if inquiry.has(cause) || (is_spoiled && !is_title) {
            continue;
        }
        let shows = |trial: &Trial| {
            let mut faults = Inspection::of(dialect, &known, trial).into_iter();
            faults.find(|(found, _)| *found == cause).map(|(_, spot)| spot)
        };
        // A fault of layout does not depend on the mines. What does, only looks like one.
        let count = if trial.fields.len() == 1 { 1 } else { (spot.field + 1).max(3) };
        let fresh = known.scope.select(&probes::plain(dialect, count));
        if inquiry.lab.run(&fresh).is_some_and(|fresh| shows(&fresh).is_none()) {
            continue;
        }
        inquiry.report(Claim::new(cause, ""), trial, shows);
        if trial.reading.shape != Shape::Turned {
            inquiry.known.shape = trial.reading.shape;
        }
        inquiry.known.has_stray_text |= cause == &STRAY_TEXT;
        if cause == &CELLS_DROPPED {
            inquiry.known.excuse(Symptom::Rows);
        }
    }
    Some(())
}

pub fn has_layout_fault(dialect: &Dialect, known: &Known, trial: &Trial) -> bool {
    trial.byte_order_mark.is_some() || !Inspection::of(dialect, known, trial).is_empty()
}

/// Collects the first place of each fault.
struct Inspection<'a> {
    dialect: &'a Dialect,
    known: &'a Known,
    trial: &'a Trial,
    field: usize,
    faults: Vec<(&'static Cause, Spot)>,
}

impl<'a> Inspection<'a> {
    fn of(dialect: &'a Dialect, known: &'a Known, trial: &'a Trial) -> Vec<(&'static Cause, Spot)> {
        let mut inspection = Self { dialect, known, trial, field: 0, faults: Vec::new() };
        let blocks = &trial.reading.blocks;
        if trial.passes() {
            return Vec::new();
        }
        for (field, block) in blocks.iter().enumerate() {
            inspection.field = field;
            if block.is_certain
                && field.checked_sub(1).is_none_or(|before| blocks[before].is_certain)
            {
                inspection.heading(block);
                inspection.rows(block);
            }
        }
        if blocks.is_empty() && !trial.fields.is_empty() {
            inspection.title();
        } else if trial.is_complete()
            && !trial.window.is_cut
            && blocks.last().is_some_and(|last| last.is_certain)
        {
            inspection.tail();
        }
        inspection.faults
    }

    fn add(&mut self, cause: &'static Cause, piece: usize, sight: impl Into<String>) {
        if !self.faults.iter().any(|(found, _)| *found == cause) {
            let spot =
                Spot { field: self.field, square: None, piece: Some(piece), sight: sight.into() };
            self.faults.push((cause, spot));
        }
    }
}
