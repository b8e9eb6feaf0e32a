use std::rc::Rc;

use crate::board::Hint;
use crate::judge::claims::{
    Cause, Claim, Diagnosis, ENOUGH, Effect, Family, Manual, Study, Symbols, Symptom,
};
use crate::judge::compare::{Sample, Shown, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("dots-left"),
    advice: &[(
        Family::Any,
        "Give every safe square its count, also where that is 0. A program that only adds \
         around mines never touches the others.",
    )],
    manual: Manual {
        summary: "Prints the safe symbol or a space for a zero",
        language: Family::Python,
        wrong: "hints = [list(row) for row in rows]",
        right: "hints = [list(row.replace(\".\", \"0\")) for row in rows]",
    },
    detect: |study, trial| detect(study, trial, &[study.dialect.safe, b' ']),
    ..Cause::WRONG
};

/// Any other symbol for a zero was put there on purpose.
pub static OTHER_ZERO: Cause =
    Cause { detect: |study, trial| detect(study, trial, b"0.-_"), ..Cause::WRONG };

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>, candidates: &[u8]) -> Option<Diagnosis> {
    let known = study.known.symbols;
    let survey = study.survey(trial, Symptom::Count)?;
    let zeros = survey
        .iter()
        .flat_map(|trial| trial.samples())
        .flat_map(Sample::counts)
        .filter(|&(_, count)| count == 0)
        .count();
    candidates.iter().map(|&byte| Shown::of(byte)).filter(|&zero| zero != known.zero).find_map(
        |zero| {
            let claim = Claim::of_squares(move |_, square| match square.right {
                Hint::Safe(0) if square.shown == known.zero => Some(false),
                Hint::Safe(0) if square.shown == zero => Some(true),
                _ => None,
            });
            // Most squares are enough, so that a mistake in counting cannot hide this one.
            let is_usual = claim.evidence(&survey)? >= ENOUGH.max(zeros / 2 + 1);
            let text = format!("A square with no mine near is printed as {zero}.");
            is_usual.then(|| {
                Diagnosis::new(claim, text).explains(Effect::Symbols(Symbols { zero, ..known }))
            })
        },
    )
}
