use std::rc::Rc;

use crate::judge::claims::{Cause, Diagnosis, Family, Manual, Study};
use crate::judge::compare::Trial;

pub static CAUSE: Cause = Cause {
    id: Some("unset-variable"),
    advice: &[
        (
            Family::Any,
            "Give every variable and array a value before it is read, the border of a field \
             too.",
        ),
        (Family::C, "Local variables, malloc and new do not start at 0."),
    ],
    manual: Manual {
        summary: "Reads memory that it never set",
        language: Family::C,
        wrong: "int count;\ncount++;",
        right: "int count = 0;\ncount++;",
    },
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let spot = study.known.first_unexplained(trial).map(|(_, spot)| spot).unwrap_or_default();
    let text = "The result depends on a variable that was never set: it changes when all \
         variables start at 0. Any other fault here was found with them at 0.";
    study.lab.unset.as_ref().map(|trial| Diagnosis::of_run(trial, spot, text))
}
