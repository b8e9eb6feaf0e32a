use std::rc::Rc;

use crate::judge::claims::{Cause, Diagnosis, Family, Manual, Study};
use crate::judge::compare::{Spot, Trial};
use crate::judge::lab::probes;

pub static CAUSE: Cause = Cause {
    id: Some("no-output"),
    advice: &[
        (
            Family::Any,
            "Check that the code which prints is reached: that its function is called, and that \
             its loop starts.",
        ),
        (Family::Java, "A PrintWriter or BufferedWriter needs flush() at the end."),
    ],
    manual: Manual {
        summary: "Ends well and prints no answer",
        language: Family::Python,
        wrong: "def main():\n    ...",
        right: "def main():\n    ...\nmain()",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let prints = |trial: &Trial| !trial.text.trim_ascii().is_empty();
    if !study.is_first() || !trial.ends_well() || prints(trial) {
        return None;
    }
    let diagnosis =
        Diagnosis::of_run(trial, Spot::default(), "The program prints nothing.").unless(prints);
    let others = study.runs_of(trial, &probes::other_sizes(study.dialect));
    diagnosis.claim.evidence(&others).map(|_| diagnosis.spoils_all_inputs())
}
