use crate::format::{Dialect, Fields};
use crate::judge::claims::{Cause, Diagnosis, Family, Study, Symptom};
use crate::judge::compare::{CrashKind, Spot, Trial};
use crate::judge::lab::probes;
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    id: Some("reads-past-end"),
    advice: "Stop reading where the input ends. If that is at '0 0', test for it right after \
         reading the sizes.",
    tips: &[
        (Family::Python, "If there is such a test, note that \"0\" is not the number 0."),
        (Family::JavaScript, "If there is such a test, note that \"0\" is not the number 0."),
    ],
    detect,
    ..Cause::WRONG
};

/// How a program finds the end of an input in `dialect`.
pub fn where_to_stop(dialect: &Dialect) -> &'static str {
    match dialect.fields {
        Fields::Counted => "Here the first line holds the number of fields. Read just that many.",
        Fields::UntilZeros => "Here the line '0 0' follows the last field. Read until it comes.",
        Fields::UntilEnd => "Here no line marks the end. Read fields until nothing is left.",
        Fields::One => "Here the input holds one field. Read it, and no more.",
    }
}

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    study.known.find(trial, Symptom::Ending)?;
    let spot = Spot::at_field(trial.fields.len());
    if !study.dialect.is_terminated() {
        let text = "That happens after the whole answer is printed.";
        let is_shown = trial.is_complete()
            && matches!(trial.crash_kind(), Some(CrashKind::EndOfInput | CrashKind::NothingLeft));
        let diagnosis = Diagnosis::of_run(trial, spot, text).advice(where_to_stop(study.dialect));
        return is_shown.then(|| diagnosis.unless(Trial::passes));
    }
    // The answer of a program that is stopped may still be in its buffer.
    let hangs_in_silence = trial.run.end == End::TimeLimit && trial.text.is_empty();
    if !trial.is_complete() && !hangs_in_silence {
        return None;
    }
    let usual = &trial.run.output;
    let longer = study.lab.run_past_end(&trial.fields)?.output;
    let reads_on = match trial.run.end {
        End::OutputLimit | End::FileLimit => !longer.starts_with(usual),
        _ => longer.len() > usual.len() + probes::long_input(study.dialect).len(),
    };
    let text =
        "It does not stop at the line '0 0': fields that are put behind that line are read too.";
    reads_on.then(|| Diagnosis::of_run(trial, spot, text).unless(Trial::passes))
}
