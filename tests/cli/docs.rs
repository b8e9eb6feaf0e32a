//! The manual shows what the command really does. `TRYCMD=overwrite cargo test` updates it.

use super::*;

#[test]
fn transcripts() {
    trycmd::TestCases::new()
        .register_bin("cat", Path::new("/bin/cat"))
        .register_bin("minehint", Path::new(MINEHINT))
        .env("PATH", FAULTY.parent().unwrap().to_str().unwrap())
        .env("NO_COLOR", "1")
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn the_picture_is_what_draw_makes() {
    let picture = minehint(&["draw", "samples/uva.in"], "").succeeds();
    assert_eq!(picture, include_str!("../../docs/sample.svg"));
}

/// trycmd would turn its backslashes into slashes.
#[test]
fn the_json_is_what_judge_prints() {
    let report = minehint(&["judge", "--json", "--", FAULTY.to_str().unwrap(), "dots-left"], "");
    assert!(
        include_str!("../../docs/judging.md").contains(&format!("```json\n{}```", report.stdout))
    );
}
