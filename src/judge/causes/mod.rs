//! The mistakes that have a name. Each folder is a group of them, with its order in `mod.rs`.

mod blocking;
mod flaky;
mod measured;
mod unset_variable;
mod visible;

pub(super) use self::blocking::ignores_input::OWN_FIELD;
use self::blocking::{ignores_input, no_output};
pub(super) use self::flaky::CAUSE as FLAKY;
pub(super) use self::measured::endings::{ENDING, OUT_OF_BOUNDS};
pub(super) use self::unset_variable::CAUSE as UNSET_VARIABLE;
use super::claims::Cause;
use super::solution::OwnFiles;

/// The causes that a failing run is offered to, in order. What one explains is not offered again,
/// so a cause stands before those that it could be mistaken for.
pub(super) fn all(is_flaky: bool) -> impl Iterator<Item = &'static Cause> {
    let groups = [blocking::CAUSES, visible::CAUSES, measured::CAUSES];
    if is_flaky { visible::CAUSES.to_vec() } else { groups.concat() }.into_iter()
}

/// The finding on a program that was judged through its own files: a cause, a message and advice.
pub(super) fn of_files(files: &OwnFiles) -> Option<(&'static Cause, String, &'static str)> {
    let (cause, does) = match (&files.input, &files.output) {
        (Some(input), Some(output)) => {
            (&ignores_input::CAUSE, format!("reads {input} and writes {output}"))
        }
        (Some(input), None) => (&ignores_input::CAUSE, format!("reads {input}")),
        (None, Some(output)) => (&no_output::CAUSE, format!("writes {output}")),
        (None, None) => return None,
    };
    let message = format!(
        "The program {does}. The exercise does not allow that. The rest was judged as if it did."
    );
    Some((cause, message, ignores_input::USES_FILES))
}

#[test]
fn the_manual_lists_every_cause() {
    use std::collections::BTreeSet;

    let causes = all(false).chain([&UNSET_VARIABLE, &FLAKY]).filter_map(|cause| cause.id);
    let lines = include_str!("../../../docs/causes.md").lines();
    let listed = lines.filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
    assert_eq!(causes.collect::<BTreeSet<_>>(), listed.collect());
}
