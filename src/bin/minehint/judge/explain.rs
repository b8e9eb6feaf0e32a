//! Findings for an answer that is already written, where no experiment is possible.

use std::rc::Rc;

use minehint::Format;

use super::cause::Cause;
use super::comparison::Examined;
use super::evidence::{self, Evidence, predict};
use super::fault::{Section, Symptom};
use super::finding::{Example, Finding, Place, Verdict};
use super::model::{Mistake, Model};
use super::spelling;

pub fn explain_answer(format: Format, examined: Examined) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (fault, section) in examined.faults {
        let explained = match fault.symptom {
            Symptom::Squares => explain_squares(format, &examined.evidence),
            _ => Vec::new(),
        };
        // The models know of squares alone, not of a line too many or a field with no answer.
        let is_square = fault
            .place
            .is_some_and(|place| place.square.is_some() && place.field <= examined.answered);
        if explained.is_empty() || !is_square {
            findings.push(fault.into_finding(section.example(format)));
        }
        findings.extend(explained);
    }
    findings
}

fn explain_squares(format: Format, evidence: &Evidence) -> Vec<Finding> {
    if evidence.shows_leftovers() {
        let message = "Mines of an earlier field are still counted beyond the edges of this one.";
        let stale = first_wrong(format, &evidence.sections, Cause::StaleField, message);
        return stale.into_iter().collect();
    }
    let (oblong, square): (Vec<_>, Vec<_>) =
        evidence.sections.iter().cloned().partition(|section| is_oblong(section));
    let swapped = explain_swap(format, oblong);
    let sections = if swapped.is_some() { &square } else { &evidence.sections };

    let model = evidence::fit(format, sections);
    let mut mistakes = model.mistakes();
    mistakes.retain(|mistake| swapped.is_none() || mistake.cause != Cause::RowsColumnsSwapped);
    let shown = mistakes.iter().filter_map(|mistake| show(format, sections, &model, mistake));
    let mut findings: Vec<_> = swapped.into_iter().chain(shown).collect();
    if !findings.is_empty() {
        findings.extend(sections.iter().find_map(|section| {
            let unexplained = section.wrong_squares(&predict(format, &model, section))?;
            Some(unexplained.into_finding(section.example(format)))
        }));
    }
    findings
}

/// Rows and columns are swapped if every answer to an oblong field has the turned shape.
fn explain_swap(format: Format, mut oblong: Vec<Rc<Section>>) -> Option<Finding> {
    oblong.retain(|section| !section.printed.is_empty());
    if !oblong.iter().all(|section| is_turned(section)) {
        return None;
    }
    let message = "The answer has as many rows as the field has columns, and the other way round.";
    first_wrong(format, &oblong, Cause::RowsColumnsSwapped, message)
}

/// Blames the first wrong square on `cause`.
fn first_wrong(
    format: Format,
    sections: &[Rc<Section>],
    cause: Cause,
    message: &str,
) -> Option<Finding> {
    sections.iter().find_map(|section| {
        let right = predict(format, &Model::CORRECT, section);
        let place = section.first_difference(&right, &section.printed)?;
        Some(blame(section.example(format), place, cause, message))
    })
}

/// Points at the first square that mending one of the model's mistakes would change.
fn show(
    format: Format,
    sections: &[Rc<Section>],
    model: &Model,
    mistake: &Mistake,
) -> Option<Finding> {
    sections.iter().find_map(|section| {
        let made = predict(format, model, section);
        let place = section.first_difference(&made, &predict(format, &mistake.mended, section))?;
        Some(blame(section.example(format), place, mistake.cause, &mistake.message))
    })
}

fn blame(example: Example, place: Place, cause: Cause, message: &str) -> Finding {
    let (cause, place) = (Some(cause), Some(place));
    Finding { verdict: Verdict::WrongAnswer, cause, message: message.into(), place, example }
}

fn is_oblong(section: &Section) -> bool {
    section.piece.field.rows() != section.piece.field.columns()
}

fn is_turned(section: &Section) -> bool {
    let field = &section.piece.field;
    spelling::size(&section.printed) == Some((field.columns(), field.rows()))
}
