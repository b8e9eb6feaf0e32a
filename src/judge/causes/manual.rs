//! Writes `docs/causes.md` from the table, with `SNAPSHOTS=overwrite cargo test`.

use std::path::Path;

use snapbox::{Data, assert_data_eq};

use super::{FLAKY, TABLE, UNSET_VARIABLE};
use crate::judge::claims::{Cause, Family, Manual};

const START: &str = "\
# Causes

<!-- This page is written from src/judge/causes/. -->

A cause says what a program *does*, as runs have shown it. The judge does not read your code, so the
examples are only the usual slip. A fault that fits no cause is still shown, with what was measured.
";

fn entry(cause: &Cause) -> Option<String> {
    let Manual { summary, language, wrong, right } = cause.manual;
    let (tag, comment) = match language {
        Family::Any => ("sh", "#"),
        Family::C => ("c", "//"),
        Family::Java => ("java", "//"),
        Family::JavaScript => ("js", "//"),
        Family::Python => ("python", "#"),
    };
    let code = format!("```{tag}\n{comment} Wrong\n{wrong}\n{comment} Right\n{right}\n```");
    Some(format!("\n### `{}`\n\n{summary}.\n\n{code}\n", cause.id.filter(|_| !summary.is_empty())?))
}

#[test]
fn the_manual_lists_every_cause() {
    let groups = TABLE.iter().map(|group| (group.heading, group.causes));
    let mut page = String::from(START);
    for (heading, causes) in groups.chain([("Results that vary", &[&UNSET_VARIABLE, &FLAKY][..])]) {
        page += &format!("\n## {heading}\n");
        page.extend(causes.iter().copied().filter_map(entry));
    }
    assert_data_eq!(page, Data::read_from(Path::new("docs/causes.md"), None).raw());
}

#[test]
fn every_cause_has_a_snapshot_that_shows_it() {
    let causes =
        TABLE.iter().flat_map(|group| group.causes).copied().chain([&UNSET_VARIABLE, &FLAKY]);
    for id in causes.filter_map(|cause| cause.id) {
        let report =
            std::fs::read_to_string(format!("tests/library/judge/snapshots/{id}.txt")).unwrap();
        assert!(report.lines().next().unwrap().ends_with(&format!(": {id}")), "{report}");
    }
}
