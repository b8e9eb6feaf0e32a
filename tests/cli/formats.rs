//! `--format FILE.toml`

use super::*;

/// Every key, as the first release wrote them. Such a file has to keep working.
const COURSE: &str = r#"
base = "uva"
mine = "X"
safe = "-"
answer-mine = "*"
zero = "_"
title = "<Case & {}>"
blank-lines = "after"
spaced = true
answer-spaced = false
max-side = 12
trailing-space = "ignored"
"#;

#[test]
fn every_command_takes_a_format_file() {
    let folder = Folder::new();
    let file = folder.write("course.toml", &format!("\u{feff}{}", COURSE.replace('\n', "\r\n")));
    let run =
        |args: &[&str], input: &str| minehint(&[args, &["-f", &file]].concat(), input).succeeds();
    let (input, answer) = ("1 3\nX - -\n0 0\n", "<Case & 1>\n*1_\n\n");
    assert_eq!(run(&[], input), answer);
    let coloured = run(&["--color=always"], input);
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), answer);
    run(&["validate"], &run(&["generate", "--fields", "50"], ""));
    run(&["check", &folder.write("input", input), "-"], answer);
    run(&["suite", &folder.path("suite")], "");
    assert!(folder.read("suite/01-sample.out").starts_with("<Case & 1>\n*1__\n"));
    minehint(&["judge", "-f", &file, "--", MINEHINT, "--format", &file], "").succeeds();
    assert!(run(&["draw"], input).contains(">&lt;Case &amp; 1&gt;</text>"));
}

#[test]
fn a_format_file_is_read_in_any_marked_encoding_or_refused_by_its_line() {
    let folder = Folder::new();
    let run = |bytes: &[u8]| {
        std::fs::write(folder.path("course.toml"), bytes).unwrap();
        minehint(&["-f", &folder.path("course.toml")], "1 1\n*\n")
    };
    let saved = utf16("base = 'uva'\r\ntitle = 'Größe {}'\r\n");
    assert_eq!(run(&saved).succeeds(), "Größe 1\n*\n");
    run(&saved[2..]).fails(2, "line 1 is not UTF-8");
    run(b"base = 'uva'\ntitle = 'Gr\xf6\xdfe'").fails(2, "line 2 is not UTF-8");
    run(&utf16(&format!("base = 'uva'{}", "\n".repeat(40_000)))).fails(2, "too large");
}

#[test]
fn a_bad_format_file_names_its_key() {
    let folder = Folder::new();
    for (text, saying) in [
        ("mine = 'X'", "`base` is missing"),
        ("base = 'chess'", "line 1, `base = 'chess'`"),
        ("base = 'uva'\nmines = 'X'", "unknown field `mines`"),
        ("base = 'uva'\n\"\\u001b[2J\" = 1", r"unknown field `\u{1b}[2J`"),
        ("base = 'uva'\nmine = 'XX'", "expected a character"),
        ("base = 'uva'\nmine = X", "line 2, `mine = X`"),
        ("base = 'uva'\nmine = '.'", "`mine` and `safe`"),
        ("base = 'uva'\nmax-side = -1", "`max-side = -1`"),
        ("base = 'uva'\nblank-lines = 'before'", "expected one of `between`"),
        ("base = 'uva'\nfields = 'many'", "expected one of `counted`"),
        ("base = 'grid'\nfields = 'until-zeros'", "`fields` cannot be"),
    ] {
        minehint(&["-f", &folder.write("bad.toml", text)], SAMPLE).fails(2, saying);
    }
    minehint(&["-f", &folder.path("none.toml")], SAMPLE).fails(2, "none.toml");
}

#[test]
fn every_command_takes_each_number_of_fields() {
    for (fields, input) in [
        ("counted", "1\n1 2\n*.\n"),
        ("until-zeros", "1 2\n*.\n0 0\n"),
        ("until-end", "1 2\n*.\n"),
        ("one", "1 2\n*.\n"),
    ] {
        let folder = Folder::new();
        let text = format!("base = 'uva'\nmax-side = 12\nfields = '{fields}'");
        let file = folder.write("course.toml", &text);
        let run = |args: &[&str], input: &str| {
            minehint(&[args, &["-f", &file]].concat(), input).succeeds()
        };
        assert_eq!(run(&[], input), "Field #1:\n*1\n");
        run(&["validate"], input);
        run(&["validate"], &run(&["generate"], ""));
        run(&["check", &folder.write("input", input), "-"], "Field #1:\n*1\n");
        run(&["suite", &folder.path("suite")], "");
        run(&["validate"], &folder.read("suite/01-sample.in"));
        assert!(run(&["draw"], input).contains(">Field #1</text>"));
        minehint(&["judge", "-f", &file, "--", MINEHINT, "--format", &file], "").succeeds();
    }
}

#[test]
fn a_count_that_does_not_match_is_refused_with_its_place() {
    let folder = Folder::new();
    let file = folder.write("course.toml", "base = 'uva'\nfields = 'counted'");
    let written = minehint(&["-f", &file], "2\n1 1\n*\n").fails(1, "<stdin>:3:2");
    assert_eq!(written, "Field #1:\n*\n");
    let written = minehint(&["-f", &file], "1\n1 1\n*\n1 1\n.\n").fails(1, "<stdin>:4:1");
    assert_eq!(written, "Field #1:\n*\n");
}

#[test]
fn a_title_with_a_foreign_placeholder_gets_a_warning_and_works_as_it_is() {
    let folder = Folder::new();
    for (title, warnings) in [("Case {n}:", 1), ("{0}", 1), ("#%d", 1), ("{} {n}", 0), ("Map", 0)] {
        let file = folder.write("course.toml", &format!("base = 'uva'\ntitle = '{title}'"));
        let outcome = minehint(&["-f", &file], "1 1\n*\n0 0\n");
        assert_eq!(outcome.stderr.matches("warning: ").count(), warnings, "{outcome:?}");
        assert_eq!(outcome.succeeds(), title.replace("{}", "1") + "\n*\n");
        let outcome = minehint(&["generate", "-f", &file], "");
        assert_eq!(outcome.stderr.matches("warning: ").count(), warnings, "{outcome:?}");
    }
}

#[test]
fn another_format_is_suggested_only_if_the_input_reads_in_it() {
    minehint(&["-f", "uva"], "2\nb o\no o\n").fails(1, "pass --format codingame\n");
    minehint(&[], "2\n1\nx.\n").fails(1, "pass --format codingame-reverse\n");
    let outcome = minehint(&[], "2\n1\n*.\n");
    assert!(outcome.status == 1 && !outcome.stderr.contains("--format"), "{outcome:?}");
}
