//! Findings for an answer that is already written, where no experiment is possible.

use std::rc::Rc;

use minehint::Format;

use super::cause::Cause;
use super::comparison::Examined;
use super::evidence::{self, Evidence, predict};
use super::fault::{Section, Symptom};
use super::finding::{Finding, Place, Verdict};
use super::model::Model;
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
    let named = |cause, message: &str, section: &Section, place: Place| Finding {
        verdict: Verdict::WrongAnswer,
        cause: Some(cause),
        message: message.into(),
        place: Some(place),
        example: section.example(format),
    };
    let first_wrong = |cause, message, sections: &[Rc<Section>]| {
        sections.iter().find_map(|section| {
            let right = predict(format, &Model::CORRECT, section);
            Some(named(
                cause,
                message,
                section,
                section.first_difference(&right, &section.printed)?,
            ))
        })
    };
    if evidence.shows_leftovers() {
        let message = "Mines of an earlier field are still counted beyond the edges of this one.";
        return first_wrong(Cause::StaleField, message, &evidence.sections).into_iter().collect();
    }

    let (mut oblong, square): (Vec<_>, Vec<_>) =
        evidence.sections.iter().cloned().partition(|s| is_oblong(s));
    oblong.retain(|section| !section.printed.is_empty());
    let swapped = !oblong.is_empty() && oblong.iter().all(|section| is_turned(section));
    let message = "The answer has as many rows as the field has columns, and the other way round.";
    let mut findings: Vec<_> = swapped
        .then(|| first_wrong(Cause::RowsColumnsSwapped, message, &oblong))
        .flatten()
        .into_iter()
        .collect();

    let sections = if swapped { &square } else { &evidence.sections };
    let model = evidence::fit(format, sections);
    for mistake in
        model.mistakes().iter().filter(|m| !swapped || m.cause != Cause::RowsColumnsSwapped)
    {
        findings.extend(sections.iter().find_map(|section| {
            let (made, mended) =
                (predict(format, &model, section), predict(format, &mistake.mended, section));
            Some(named(
                mistake.cause,
                &mistake.message,
                section,
                section.first_difference(&made, &mended)?,
            ))
        }));
    }
    if !findings.is_empty() {
        findings.extend(sections.iter().find_map(|section| {
            let unexplained = section.wrong_squares(&predict(format, &model, section))?;
            Some(unexplained.into_finding(section.example(format)))
        }));
    }
    findings
}

fn is_oblong(section: &Section) -> bool {
    section.piece.field.rows() != section.piece.field.columns()
}

fn is_turned(section: &Section) -> bool {
    let field = &section.piece.field;
    spelling::size(&section.printed) == Some((field.columns(), field.rows()))
}
