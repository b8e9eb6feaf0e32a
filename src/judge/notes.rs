//! Remarks that do not change the verdict.

use super::compare::{self, Agreement, Crash};
use super::diagnose::Diagnosed;
use super::lab::{Case, Lab, probes};

pub const FORGIVEN_SPACE: &str = "The output differs from the answer in white space at the end \
     of a line or of the output. This format ignores that; others may not.";

const SLOW_START: &str = "One run went over the time limit, and was in time when it was repeated.";

const CRLF: &str = "The program fails when the input's lines end in CRLF, as those of this \
     exercise may. Read rows as words, or skip both '\\r' and '\\n'.";

/// The cases that are run with memory checks, and the most runs that this may take.
const CHECKED_CASES: [&str; 4] = ["sample", "smallest", "small-designs", "largest"];
const CHECKED_RUNS: usize = 5;

pub fn gather(
    lab: &mut Lab<'_>,
    found: &Diagnosed,
    cases: impl Iterator<Item = Case>,
) -> Vec<String> {
    let mut passed = lab.remembered().iter().filter(|trial| trial.passes());
    let notes = [
        passed.any(|trial| trial.agreement == Agreement::Forgiven).then_some(FORGIVEN_SPACE),
        lab.had_slow_start.then_some(SLOW_START),
        (lab.dialect.may_have_crlf && found.faults.is_empty() && fails_on_crlf(lab))
            .then_some(CRLF),
    ];
    // The checks take a build of their own, and a wrong program has enough to mend.
    let memory = found.faults.is_empty().then(|| bad_memory(lab, cases)).flatten();
    notes.into_iter().flatten().map(String::from).chain(memory).collect()
}

fn fails_on_crlf(lab: &mut Lab<'_>) -> bool {
    let fields = vec![probes::first(lab.dialect)];
    let input =
        String::from_utf8_lossy(&compare::input(lab.dialect, &fields)).replace('\n', "\r\n");
    lab.run_text(input.as_bytes()).is_some_and(|run| !lab.read(&fields, run).passes())
}

fn bad_memory(lab: &mut Lab<'_>, cases: impl Iterator<Item = Case>) -> Option<String> {
    let cases = cases
        .take_while(|case| case.name() != "random")
        .filter(|case| CHECKED_CASES.contains(&case.name()));
    let fields: Vec<_> = cases.flat_map(|case| case.fields).collect();
    let per_input = if lab.dialect.has_many_fields() { usize::MAX } else { 1 };
    let (Crash { reason, place, .. }, _) =
        fields.chunks(per_input).take(CHECKED_RUNS).find_map(|fields| lab.memory_error(fields))?;
    let place = place.map_or(String::new(), |place| match &place.text {
        Some(text) => format!(" at {place} (`{text}`)"),
        None => format!(" at {place}"),
    });
    Some(format!(
        "With memory checks on, the program stops{place}: {reason}. Such a program can pass on \
         one machine and fail on another."
    ))
}
