//! What is left when no cause fits: just what was seen.

use std::rc::Rc;

use super::out_of_bounds;
use crate::board::Field;
use crate::judge::claims::{
    Advice, Cause, Claim, Diagnosis, Effect, Family, Inputs, Study, Symptom, layout,
};
use crate::judge::compare::{self, Agreement, CrashKind, Sample, Shape, Spot, Trial, digits};
use crate::judge::lab::probes;
use crate::judge::solution::End;
use crate::judge::verdict::Verdict;
use crate::words::counted;

pub static NOT_BUILT: Cause = Cause {
    detect: |_, trial| {
        let is_unbuilt = trial.run.end == End::CompileError;
        is_unbuilt.then(|| Diagnosis::of_run(trial, Spot::default(), "").spoils_all_inputs())
    },
    ..Cause::WRONG
};

pub static LOOSE_SPACE: Cause = Cause {
    detect: |study, trial| layout::detect_shape(study, trial, loose_space),
    ..Cause::SPACING
};

fn loose_space(trial: &Trial) -> Option<Spot> {
    let in_heading = trial.headings().find_map(|heading| {
        let rows = &heading.block.pieces;
        if trial.reading.shape == Shape::DoubleSpaced && rows.len() > 1 {
            return Some(Spot::at_piece(
                heading.field,
                rows.start + 1,
                "An empty line stands between the rows.",
            ));
        }
        let &at = trial.blanks(&heading)?.below_title.first()?;
        Some(Spot::at_piece(
            heading.field,
            at,
            "An empty line stands between the title and the rows.",
        ))
    });
    let in_row = || {
        layout::rows(trial)
            .find(|row| row.is_indented(trial))
            .map(|row| row.spot("A row starts with white space."))
    };
    let at_end = || {
        let (tail, _) = layout::end(trial).filter(|(tail, wanted)| {
            tail.len() < *wanted && trial.ends_well() && trial.text.ends_with(b"\n")
        })?;
        Some(Spot::at_piece(
            trial.fields.len() - 1,
            tail.start.checked_sub(1)?,
            "The empty line after the last field is missing.",
        ))
    };
    in_heading.or_else(in_row).or_else(at_end)
}

pub static INTERFERENCE: Cause = Cause {
    advice: &[(
        Family::Any,
        "Look for something that the fields share, though each needs its own: a size, a list or \
         an array.",
    )],
    detect: interference,
    ..Cause::WRONG
};

fn interference(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    study.known.first_unexplained(trial)?;
    if !(2..=3).contains(&trial.fields.len()) || trial.run.end.is_stopped() {
        return None;
    }
    let mut needs_all = |fields: &[Field]| {
        for field in fields {
            study.lab.run_alone(field).filter(|alone| study.known.foresees(alone))?;
        }
        let together = study.lab.run(fields)?;
        Some((study.known.first_unexplained(&together)?.1, together))
    };
    let found = needs_all(&trial.fields)?;
    let small = [2, 1]
        .map(|side| probes::side(&trial.dialect, side))
        .map(|side| probes::filled(side, side, false));
    let (spot, example) = needs_all(&small).unwrap_or(found);
    let text = "None of these fields shows this fault when it is alone.";
    Some(Diagnosis::of_run(&example, spot, text).spoils_all_but(Inputs::OneField))
}

/// A crash, or a run that had to be stopped.
pub static ENDING: Cause = Cause { detect: ending, ..Cause::WRONG };

/// The signal for a segmentation fault.
const SEGMENTATION: i32 = 11;

const ENDLESS: Advice = &[(
    Family::Any,
    "It may be in an endless loop. Look for a loop whose variable never changes, and for one \
     that goes on reading when the input has ended.",
)];
const FLOOD: Advice = &[(
    Family::Any,
    "Look for debug output, for text that is never emptied between rows, or for a loop that \
     goes on when reading fails.",
)];
const FULL_FILES: Advice =
    &[(Family::Any, "Look for a loop that writes to a file, or makes new ones, and never ends.")];
const MEMORY: Advice = &[(
    Family::Any,
    "Look for a list that grows in a loop that never ends, or an array whose size was read \
     wrongly.",
)];
const TOO_MUCH_READ: Advice = &[
    (
        Family::Any,
        "It asks for more input than there is. Check how much each read takes: a square, a row or \
         a line.",
    ),
    (Family::Java, "If it makes a second Scanner, that one misses what the first has taken."),
];
const FULL_STACK: Advice = &[
    (Family::Any, "Look for a function that calls itself, and does not stop in time."),
    (Family::C, "A very large array inside a function has the same effect."),
];
const STRAY_MEMORY: Advice = &[(
    Family::C,
    "Print each index just before it is used. Look also for scanf without &, and for a very \
     large array inside a function.",
)];

fn ending(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    study.known.find(trial, Symptom::Ending)?;
    let kind = match trial.run.end {
        End::Signal(_) if trial.crash.is_none() => study.lab.memory_error_kind(&trial.fields),
        _ => trial.crash_kind(),
    };
    let diagnosis = Diagnosis::new(same_ending(trial), "").advice(match (trial.run.end, kind) {
        (End::TimeLimit, _) => ENDLESS,
        (End::OutputLimit, _) => FLOOD,
        (End::FileLimit, _) => FULL_FILES,
        (End::MemoryLimit, _) => MEMORY,
        (_, Some(CrashKind::Index)) => out_of_bounds::advice(study, trial),
        (_, Some(CrashKind::EndOfInput)) => TOO_MUCH_READ,
        (_, Some(CrashKind::Stack)) => FULL_STACK,
        (End::Signal(SEGMENTATION), _) => STRAY_MEMORY,
        _ => &[],
    });
    // A program that reads too much of one plain field would fail in a new way on each input.
    let runs_out = |trial: &Trial| trial.crash_kind() == Some(CrashKind::EndOfInput);
    let plain = runs_out(trial).then(|| study.lab.run_alone(&probes::first(study.dialect)));
    Some(match plain.flatten().filter(|plain| runs_out(plain)) {
        Some(plain) if plain.is_complete() => diagnosis.spoils_all_but(Inputs::OneField),
        Some(_) => diagnosis.spoils_all_inputs(),
        None => diagnosis,
    })
}

/// The claim that the program can end as it does in `trial`.
pub fn same_ending(trial: &Rc<Trial>) -> Claim {
    let trial = Rc::clone(trial);
    Claim::seen(move |other| {
        // Not said of a signal, since the memory may have been misused long before that.
        let is_late = other.is_complete() && matches!(other.run.end, End::Exit(_));
        let description = if is_late { "By then it has answered every field." } else { "" }.into();
        other
            .ends_like(&trial)
            .then(|| Spot { description, ..Spot::at_field(other.reading.blocks.len()) })
    })
}

pub static SQUARES: Cause = Cause { detect: squares, ..Cause::WRONG };

fn squares(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let known = study.known.clone();
    let (symptom, _) = known
        .first_unexplained(trial)
        .filter(|(symptom, _)| matches!(symptom, Symptom::Mine | Symptom::Count))?;
    // Rows under another field's title may be that field's.
    let is_misnumbered = |trial: &Trial| {
        layout::titles(trial).any(|(.., text, right)| digits(text) != digits(right.as_bytes()))
    };
    let has_other_faults = study.verdict >= Verdict::WrongAnswer;
    let find = move |trial: &Trial| {
        known.find(trial, symptom).filter(|_| has_other_faults || !is_misnumbered(trial))
    };
    find(trial)?;
    let symbols = study.known.symbols;
    let survey = study.survey(trial, symptom)?;
    let samples = survey.iter().flat_map(|trial| trial.samples());
    let counts: Vec<_> = samples
        .flat_map(Sample::counts)
        .map(|(square, right)| (symbols.count(square.shown), right))
        .collect();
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
    Some(diagnosis.hides_squares().explains(Effect::Hides(Symptom::Rows)))
}

pub static ROWS: Cause = Cause { detect: rows, ..Cause::WRONG };

fn rows(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let known = study.known.clone();
    // Counts that are far too high also make a row too long.
    if known.hides(Symptom::Count) || known.find(trial, Symptom::Rows).is_none() {
        return None;
    }
    let diagnosis = Diagnosis::new(Claim::seen(move |trial| known.find(trial, Symptom::Rows)), "");
    Some(diagnosis.hides_squares().explains(Effect::Hides(Symptom::Rows)))
}

/// No failing output may go without a finding that is as bad as it is.
pub static DIFFERENCE: Cause =
    Cause { detect: |study, trial| difference(study, trial, Agreement::Wrong), ..Cause::WRONG };
pub static SPACE_DIFFERENCE: Cause =
    Cause { detect: |study, trial| difference(study, trial, Agreement::Spacing), ..Cause::SPACING };

fn difference(study: &Study<'_, '_>, trial: &Trial, agreement: Agreement) -> Option<Diagnosis> {
    let claim = Claim::seen(move |trial| {
        let difference = trial
            .difference
            .as_ref()
            .filter(|_| trial.agreement == agreement && trial.ends_well())?;
        let piece =
            trial.reading.pieces.iter().position(|piece| piece.line as u64 == difference.line);
        let is_before =
            |block: &&compare::Block| piece.is_none_or(|piece| block.pieces.end <= piece);
        let field = trial.reading.blocks.iter().take_while(is_before).count();
        Some(Spot { field, square: None, piece, description: difference.describe() })
    });
    let is_told = study.verdict >= agreement.verdict();
    claim.spot(trial).filter(|_| !is_told).map(|_| Diagnosis::new(claim, ""))
}
