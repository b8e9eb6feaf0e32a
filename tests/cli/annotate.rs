//! The main job, and the command line around it.

use std::io::Read;

use super::*;

#[test]
fn reads_a_file_or_standard_input() {
    assert_eq!(minehint(&["tests/cases/statement/uva-sample.in"], "").succeeds(), ANSWER);
    assert_eq!(minehint(&[], SAMPLE).succeeds(), ANSWER);
    assert_eq!(minehint(&["-", "-f", "uva"], SAMPLE).succeeds(), ANSWER);
}

#[test]
fn answers_are_live_and_the_terminator_ends_the_run() {
    let mut child = command(MINEHINT, &[]).spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    // The second answer is large enough to bring in the writing thread.
    let tall = (format!("200000 1\n{}", "*\n".repeat(200_000)), "*\n".repeat(200_000));
    for (field, answer) in [
        ("1 2\n*.\n", "Field #1:\n*1\n".to_string()),
        (&tall.0, format!("\nField #2:\n{}", tall.1)),
        ("1 1\n.\n", "\nField #3:\n0\n".to_string()),
    ] {
        stdin.write_all(field.as_bytes()).unwrap();
        let mut printed = vec![0; answer.len()];
        stdout.read_exact(&mut printed).unwrap();
        assert!(printed == answer.as_bytes());
    }
    stdin.write_all(b"0 0\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn all_fields_before_a_bad_one_are_written() {
    let good = minehint(&["generate", "--fields", "400", "--seed", "1"], "").succeeds();
    let bad = good.replace("\n0 0\n", "\n2 2\n**\n*x\n");
    let written = minehint(&[], bad).fails(1, "found 'x'");
    assert!(written == minehint(&[], good).succeeds());
}

#[test]
fn errors_show_the_place_and_escape_the_input() {
    let outcome = minehint(&[], "1 3\n*\x1b[\n");
    let expected = r"error: found '\u{1b}' in column 2; a cell is '*' or '.'
 --> <stdin>:2:2
  |
2 | *\u{1b}[
  |  ^^^^^^
";
    assert_eq!((outcome.status, &*outcome.stderr), (1, expected));
    minehint(&[], "1 1\n#\n").fails(1, "pass --format atcoder");
    minehint(&["no\x1bfile"], "").fails(2, r"cannot read no\u{1b}file");
}

#[test]
fn titles_are_skipped_with_a_note() {
    assert_eq!(minehint(&[], format!("Sample Input\n{SAMPLE}")).fails(0, "1 title line"), ANSWER);
}

#[test]
fn fields_after_the_terminator_get_a_note() {
    assert_eq!(minehint(&[], SAMPLE.repeat(2)).fails(0, "from line 11 on"), ANSWER);
}

#[test]
fn colour_changes_nothing_but_colour() {
    let coloured = minehint(&["--color", "always"], SAMPLE).succeeds();
    assert!(coloured.contains("\x1b[38;5;33m1"));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), ANSWER);
    assert!(minehint(&["--color=always", "--help"], "").succeeds().contains('\x1b'));
    assert!(minehint(&["--color", "always", "validate"], SAMPLE).succeeds().contains('\x1b'));
}

#[test]
fn slips_on_the_command_line_are_explained() {
    minehint(&["genrate"], "").fails(2, "did you mean 'minehint generate'");
    minehint(&["jugde", "--", "./a.out"], "").fails(2, "did you mean 'minehint judge'");
    minehint(&["a.in", "b.in"], "").fails(2, "one file at a time");
    minehint(&["fields"], "").fails(2, "cannot read fields");
    minehint(&["-f", "grid", "generate"], "").fails(2, "after its name");
    minehint(&["--format", "chess"], "").fails(2, "codingame");
    minehint(&["judge", "--time-limit", "3", "--", "true"], "").fails(2, "500ms");
}
