//! Findings that only say what was seen, for when no named cause fits.

use crate::board::Field;
use crate::judge::claims::{Cause, Claim, Diagnosis, Effect, Inputs, Study, Symptom};
use crate::judge::compare::{Agreement, Grid, Slip, Spot, Trial};
use crate::judge::lab::probes;
use crate::words::counted;

pub static INTERFERENCE: Cause = Cause {
    advice: "Look for something that the fields share, though each needs its own: a size, a list \
         or an array.",
    detect: interference,
    ..Cause::WRONG
};

fn interference(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    study.known.first_unexplained(trial)?;
    if !(2..=3).contains(&trial.fields.len()) || trial.run.end.is_stopped() {
        return None;
    }
    let mut needs_all = |fields: &[Field]| {
        for field in fields {
            study.lab.run_alone(field).filter(|alone| study.known.fully_explains(alone))?;
        }
        let together = study.lab.run(fields)?;
        Some((study.known.first_unexplained(&together)?.1, together))
    };
    let found = needs_all(&trial.fields)?;
    let sides = [2, 1].map(|side| probes::side(&trial.dialect, side));
    let small = sides.map(|side| probes::filled(side, side, false));
    let (spot, example) = needs_all(&small).unwrap_or(found);
    let text = "None of these fields shows this fault when it is alone.";
    Some(Diagnosis::of_run(&example, spot, text).spoils_all_but(Inputs::OneField))
}

pub static SQUARES: Cause = Cause { detect: squares, ..Cause::WRONG };

fn squares(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let known = study.known.clone();
    let (symptom, _) = known
        .first_unexplained(trial)
        .filter(|(symptom, _)| matches!(symptom, Symptom::Mine | Symptom::Count))?;
    // Rows under another field's title may be that field's.
    let is_misnumbered = |trial: &Trial| trial.slip(Slip::WrongNumber).is_some();
    let always_misnumbers = study.slip(Slip::WrongNumber).is_some();
    let find = move |trial: &Trial| {
        known.find(trial, symptom).filter(|_| always_misnumbers || !is_misnumbered(trial))
    };
    find(trial)?;
    let survey = study.survey(symptom)?;
    let unexplained = survey.iter().filter(|trial| study.known.find(trial, symptom).is_some());
    let grids = unexplained.flat_map(|trial| trial.grids());
    let counts: Vec<_> =
        grids.flat_map(Grid::counts).map(|(square, right)| (square.shown.count(), right)).collect();
    let high = counts.iter().filter(|&&(shown, right)| shown > Some(right)).count();
    let low =
        counts.iter().filter(|&&(shown, right)| shown.is_some_and(|shown| shown < right)).count();
    let are_all = |test: fn(u8, u8) -> bool| {
        counts.iter().all(|&(shown, right)| shown.is_some_and(|shown| test(shown, right)))
    };

    let tally = format!(
        "Of {} that were examined, {high} show too much and {low} too little.",
        counted(counts.len(), "safe square")
    );
    let text = match symptom {
        Symptom::Mine => "The mines are not all shown where the input has them.".into(),
        _ if high + low < 2 || !are_all(|_, _| true) => String::new(),
        _ if are_all(|shown, right| shown == right + 1) => {
            "Every count that was examined is 1 too high.".into()
        }
        _ if are_all(|shown, right| right > 1 || shown == right) => {
            tally + " All those with one mine near, or none, are right."
        }
        _ => tally,
    };
    // A fault that is not understood may show in several ways, and is told only once.
    let diagnosis = Diagnosis::new(Claim::seen(find), text);
    Some(diagnosis.hides_answer())
}

pub static ROWS: Cause = Cause { detect: rows, ..Cause::WRONG };

fn rows(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let known = study.known.clone();
    // Counts that are far too high also make a row too long.
    if known.hides(Symptom::Count) || known.find(trial, Symptom::Rows).is_none() {
        return None;
    }
    let diagnosis = Diagnosis::new(Claim::seen(move |trial| known.find(trial, Symptom::Rows)), "");
    Some(diagnosis.hides_answer())
}

/// The last resort, so that the report's verdict is never better than the output's.
pub static DIFFERENCE: Cause =
    Cause { detect: |study| difference(study, Agreement::Wrong), ..Cause::WRONG };
pub static SPACE_DIFFERENCE: Cause =
    Cause { detect: |study| difference(study, Agreement::Spacing), ..Cause::SPACING };

fn difference(study: &Study<'_, '_>, agreement: Agreement) -> Option<Diagnosis> {
    let claim = Claim::seen(move |trial| {
        let difference = trial
            .difference
            .as_ref()
            .filter(|_| trial.agreement == agreement && trial.ends_well())?;
        let piece =
            trial.reading.pieces.iter().position(|piece| piece.line as u64 == difference.line);
        let field = trial.field_of(piece.unwrap_or(usize::MAX));
        Some(Spot { field, square: None, piece, description: difference.describe() })
    });
    let is_told = study.verdict >= agreement.verdict();
    claim.spot(study.trial).filter(|_| !is_told)?;
    let diagnosis = Diagnosis::new(claim, "");
    Some(if agreement == Agreement::Wrong {
        diagnosis.explains(Effect::Hides(Symptom::Rows))
    } else {
        diagnosis
    })
}
