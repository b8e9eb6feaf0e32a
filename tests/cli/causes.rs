//! `judge` and `check` name each cause, and none that is not there.

use super::*;

/// Each cause, its verdict, and the smallest input that shows it.
const CAUSES: [(&str, &str, &str); 17] = [
    ("blank-after-last", "presentation-error", "1 1 ."),
    ("blank-before-first", "presentation-error", "1 1 ."),
    ("no-blank-between", "presentation-error", "1 1 . 1 1 ."),
    ("no-title", "wrong-answer", "1 1 ."),
    ("wrong-title", "wrong-answer", "1 1 ."),
    ("wrong-number", "wrong-answer", "1 1 ."),
    ("terminator-as-field", "wrong-answer", "1 1 ."),
    ("first-field-only", "wrong-answer", "1 1 . 1 1 ."),
    ("no-final-newline", "presentation-error", "1 1 ."),
    ("trailing-space", "presentation-error", "1 1 ."),
    ("stray-text", "wrong-answer", "1 1 ."),
    ("rows-columns-swapped", "wrong-answer", "2 3 .*. ..."),
    ("edges-wrap", "wrong-answer", "1 2 *."),
    ("missing-neighbours", "wrong-answer", "2 2 .. *."),
    ("stale-field", "wrong-answer", "2 1 . * 1 1 ."),
    ("cells-dropped", "wrong-answer", "1 2 .."),
    ("dots-left", "wrong-answer", "1 1 ."),
];

fn judge(mistakes: &[&str]) -> Value {
    minehint(&[&["judge", "--json", "--", FAULTY.to_str().unwrap()], mistakes].concat(), "").json()
}

fn check(input: &str, output: &str) -> Value {
    let folder = Folder::new();
    minehint(&["check", "--json", &folder.write("input", input), "-"], output).json()
}

fn check_faulty(mistakes: &[&str]) -> Value {
    let args = ["generate", "--fields", "9", "--rows", "4-9", "--columns", "4-9", "--seed", "1"];
    let input = minehint(&args, "").succeeds();
    check(&input, &finish(command(&*FAULTY, mistakes).spawn().unwrap(), &input).succeeds())
}

fn input_of(report: &Value) -> String {
    let input = report["findings"][0]["input"].as_str().unwrap();
    input.strip_suffix("\n0 0\n").unwrap().replace('\n', " ")
}

#[test]
fn each_cause_is_named_alone() {
    for (cause, verdict, smallest) in CAUSES {
        let judged = judge(&[cause]);
        assert_eq!(input_of(&judged), smallest, "{cause}");
        for report in [judged, check_faulty(&[cause])] {
            assert_eq!((causes(&report), &report["verdict"]), (vec![cause], &verdict.into()));
        }
    }
}

#[test]
fn messages_give_the_particulars() {
    for (mistake, cause, particulars) in [
        ("size-limit", "size-limit", "from 51 rows on"),
        ("missing-neighbours", "missing-neighbours", ": below left."),
        ("counts-while-reading", "missing-neighbours", "still being read"),
        ("edges-wrap", "edges-wrap", "top or left"),
    ] {
        let report = judge(&[mistake]);
        assert_eq!(causes(&report), [cause]);
        assert!(
            report["findings"][0]["message"].as_str().unwrap().contains(particulars),
            "{report}"
        );
    }
}

#[test]
fn no_fault_hides_another() {
    let visible: [&[&str]; 4] = [
        &["blank-after-last", "missing-neighbours"],
        &["blank-after-last", "edges-wrap", "stray-text", "trailing-space"],
        &["cells-dropped", "dots-left", "no-blank-between", "wrong-number", "wrong-title"],
        &["edges-wrap", "missing-neighbours", "no-title"],
    ];
    for mistakes in visible {
        assert_eq!(causes(&judge(mistakes)), mistakes);
        assert_eq!(causes(&check_faulty(mistakes)), mistakes);
    }
    let hidden: [&[&str]; 3] = [
        &["dots-left", "size-limit", "stale-field"],
        &["blank-before-first", "missing-neighbours", "rows-columns-swapped"],
        &["edges-wrap", "first-field-only", "no-final-newline"],
    ];
    for mistakes in hidden {
        assert_eq!(causes(&judge(mistakes)), mistakes);
    }
    assert_eq!(causes(&judge(&["no-eights", "stale-field"])), ["none", "stale-field"]);
    assert_eq!(causes(&judge(&["no-eights", "size-limit"])), ["none", "size-limit"]);
}

#[test]
fn an_unknown_mistake_gets_its_smallest_input_and_no_cause() {
    let report = judge(&["no-eights"]);
    assert_eq!((causes(&report), input_of(&report)), (vec!["none"], "3 3 *** *.* ***".into()));
}

#[test]
fn one_wrong_digit_is_placed_and_gets_no_cause() {
    let digits = ANSWER.match_indices(|c: char| c.is_ascii_digit());
    for (at, digit) in digits.filter(|&(at, _)| !ANSWER[..at].ends_with('#')) {
        for wrong in ["0", "1", "2"].into_iter().filter(|&wrong| wrong != digit) {
            let output = [&ANSWER[..at], wrong, &ANSWER[at + 1..]].concat();
            assert_eq!(causes(&check(SAMPLE, &output)), ["none"], "{output}");
        }
    }
    let finding = &check(SAMPLE, &ANSWER.replace("33200", "33210"))["findings"][0];
    assert_eq!(["field", "row", "column", "line"].map(|key| finding[key].clone()), [2, 2, 4, 9]);
}

#[test]
fn check_finds_a_square_deep_in_a_very_large_field() {
    let input =
        minehint(&["generate", "--rows", "900", "--columns", "999", "--seed", "1"], "").succeeds();
    let mut output = minehint(&[], &input).succeeds();
    assert_eq!(check(&input, &output.replace('\n', "\r\n"))["verdict"], "accepted");
    let at = "Field #1:\n".len() + 786 * 1000 + 499;
    output.replace_range(at..=at, "9");
    let finding = &check(&input, &output)["findings"][0];
    assert_eq!([&finding["row"], &finding["column"]], [787, 500]);
}

#[test]
fn findings_are_saved() {
    let folder = Folder::new();
    let args = ["judge", "--save", &folder.path(""), "--", FAULTY.to_str().unwrap(), "dots-left"];
    minehint(&args, "").fails(1, "");
    let saved =
        ["in", "expected", "actual"].map(|kind| folder.read(&format!("01-dots-left.{kind}")));
    assert_eq!(saved, ["1 1\n.\n0 0\n", "Field #1:\n0\n", "Field #1:\n.\n"]);
}
