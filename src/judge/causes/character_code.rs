use std::rc::Rc;

use crate::judge::claims::{
    Cause, Claim, Diagnosis, ENOUGH, Effect, Family, HIGHEST_COUNT, Manual, Study, Symbols,
    Symptom, layout,
};
use crate::judge::compare::{Sample, Shown, Spelling, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("character-code"),
    advice: &[
        (
            Family::Any,
            "The digit for a count is the character '0' + count. Start a square at '0' before \
             adding to it, and print a number as a number, or a character as a character.",
        ),
        (Family::C, "That is %d for a count and %c for a digit."),
    ],
    manual: Manual {
        summary: "Prints `48`, a raw byte or `/` for a digit",
        language: Family::C,
        wrong: "printf(\"%c\", count);",
        right: "printf(\"%d\", count);",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    layout::detect(study, trial, find_codes).or_else(|| {
        [0, study.dialect.safe].into_iter().find_map(|base| added_to(study, trial, base))
    })
}

fn find_codes(trial: &Trial) -> Option<Spot> {
    let row = layout::rows(trial).find(|row| row.spelling == Spelling::Codes)?;
    Some(row.spot("Each digit is printed as the code of its character: 48 for 0, 49 for 1."))
}

fn added_to(study: &mut Study<'_, '_>, trial: &Rc<Trial>, base: u8) -> Option<Diagnosis> {
    let known = study.known.symbols;
    if base == known.base {
        return None;
    }
    let claim = Claim::of_squares(move |_, square| {
        let count = square.right.count().filter(|&count| count > 0)?;
        let byte = square.shown.byte()?;
        // A mistake in counting must not hide this one, so only what no count can give refutes it.
        let is_count = byte.checked_sub(base).is_some_and(|count| count <= HIGHEST_COUNT)
            || square.shown == known.zero;
        if is_count { (byte == base + count).then_some(true) } else { Some(false) }
    });
    let survey = study.survey(trial, Symptom::Count)?;
    let counts = || survey.iter().flat_map(|trial| trial.samples()).flat_map(Sample::counts);
    // From 2 on, a count that is added to '.' gives a digit, as a count that is too low would.
    let ones = counts()
        .filter(|&(square, count)| count == 1 && square.shown == Shown::of(base + 1))
        .count();
    if ones < ENOUGH
        || 2 * claim.evidence(&survey)? <= counts().filter(|&(_, count)| count > 0).count()
    {
        return None;
    }
    let text = match base {
        0 => "Each count is printed as the raw byte of that number, and not as its digit.".into(),
        _ => format!("Each count is added to the character {}, and not to '0'.", Shown::of(base)),
    };
    let zeros_too = counts().any(|(square, count)| count == 0 && square.shown == Shown::of(base));
    let zero = if zeros_too { Shown::of(base) } else { known.zero };
    Some(Diagnosis::new(claim, text).explains(Effect::Symbols(Symbols { base, zero, ..known })))
}
