use super::measured::endings;
use crate::judge::claims::{Cause, Diagnosis, Family, Study};

pub static CAUSE: Cause = Cause {
    id: Some("flaky"),
    advice: "Look for random numbers, threads, or a printed time or address.",
    tips: &[
        (Family::C, "A variable that is never set, or an index outside an array, does this too."),
        (Family::Python, "The order of a set of strings changes from run to run."),
    ],
    detect,
    ..Cause::WRONG
};

const STRAY_INDEX: &str = "Mend that index first. What lies outside an array differs from run \
     to run.";

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let [failing, other] = study.lab.contradiction()?;
    let text = match other.passes() {
        true => "The same input was run twice. One run was right, and this one was not.",
        false => {
            "The same input was run twice, and gave two different results. This is one of them."
        }
    };
    let spot = study.known.first_unexplained(trial).map(|(_, spot)| spot).unwrap_or_default();
    let diagnosis = Diagnosis::of_run(&failing, spot, text);
    Some(match endings::has_stray_index(study, &failing) {
        true => Diagnosis { quotes_sanitizer: true, ..diagnosis.advice(STRAY_INDEX) },
        false => diagnosis,
    })
}
