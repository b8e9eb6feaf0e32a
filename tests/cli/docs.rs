//! The manual shows what the command really does. `TRYCMD=overwrite .ci/run` updates it.

use super::*;

fn transcripts(pages: &[&str]) {
    let cases = trycmd::TestCases::new();
    let wrapper = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/without-status.sh");
    cases.register_bin("cat", Path::new("/bin/cat")).register_bin("minehint", wrapper);
    cases.env("MINEHINT", MINEHINT).env("XDG_CACHE_HOME", "/dev/null");
    pages.iter().fold(cases.env("NO_COLOR", "1"), |cases, page| cases.case(page));
}

#[test]
fn the_transcripts_are_true() {
    transcripts(&["docs/commands.md", "docs/formats.md", "docs/programmers.md"]);
}

#[test]
#[ignore = "needs Python"]
fn the_transcripts_of_judging_are_true() {
    transcripts(&["docs/students.md", "docs/teachers.md", "docs/judging.md"]);
}

#[test]
fn the_students_page_shows_the_program_that_it_judges() {
    let program = include_str!("../../samples/first-try.py");
    assert!(include_str!("../../docs/students.md").contains(program));
}

#[test]
#[ignore = "needs Python"]
fn the_diagnosis_in_the_readme_is_what_judge_prints() {
    let report = minehint(&["judge", "--color=always", "samples/sol.py"], "").fails(1, "");
    let screen = format!("$ minehint judge samples/sol.py\n{report}");
    snapbox::assert_data_eq!(screen, snapbox::file!["../../docs/diagnosis.svg": TermSvg]);
}

#[test]
fn the_picture_is_what_draw_makes() {
    let picture = minehint(&["draw", "samples/uva.in"], "").succeeds();
    assert_eq!(picture, include_str!("../../docs/sample.svg"));
}
