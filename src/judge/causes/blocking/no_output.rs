use crate::judge::claims::{Cause, Diagnosis, Family, Study};
use crate::judge::compare::{Spot, Trial};
use crate::judge::lab::probes;

pub static CAUSE: Cause = Cause {
    id: Some("no-output"),
    advice: "Check that the code which prints is reached: that its function is called, and that \
         its loop starts.",
    tips: &[(Family::Java, "A PrintWriter or BufferedWriter needs flush() at the end.")],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let prints = |trial: &Trial| !trial.text.trim_ascii().is_empty();
    if !study.is_first() || !trial.ends_well() || prints(trial) {
        return None;
    }
    let diagnosis =
        Diagnosis::of_run(trial, Spot::default(), "The program prints nothing.").unless(prints);
    let others = study.runs_of(&probes::other_sizes(study.dialect));
    diagnosis.claim.support(&others).map(|_| diagnosis.spoils_all_inputs())
}
