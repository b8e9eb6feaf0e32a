use crate::judge::claims::{Cause, Claim, Diagnosis, Family, Study, Symptom};
use crate::judge::compare::Spot;
use crate::judge::lab::probes;
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    id: Some("exit-status"),
    advice: "Look for where the program ends: its status has to be 0.",
    tips: &[(Family::C, "That is 'return 0' from an 'int main'.")],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let claim = Claim::seen(|trial| {
        // A shell gives a signal as a status above 128, and a crash writes to standard error.
        let is_plain_exit =
            matches!(trial.run.end, End::Exit(1..=128 | 160..=255)) && trial.crash.is_none();
        (is_plain_exit && trial.is_complete()).then(Spot::default)
    });
    if study.known.find(trial, Symptom::Ending).is_none() || claim.spot(trial).is_none() {
        return None;
    }
    study
        .recurs(&claim, &probes::plain(study.dialect))?
        .then(|| Diagnosis::new(claim, "Before that, it answers every field."))
}
