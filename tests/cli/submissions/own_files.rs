//! A program that opens files is judged through them.

use super::*;

fn python(opening: &str) -> String {
    format!("import os, sys\n{opening}\n{PYTHON}")
}

#[test]
#[ignore = "needs compilers"]
fn the_files_are_one_finding_that_names_them() {
    for (opening, cause, words) in [
        ("sys.stdin = open('fields.txt')", "ignores-input", "reads the file fields.txt."),
        ("sys.stdout = open('out/a.txt', 'w')", "no-output", "writes the file out/a.txt."),
        (
            "name = 'in'; sys.stdin = open(name); print('Done'); sys.stdout = open('b', 'w')",
            "ignores-input",
            "file in and writes the file b.",
        ),
        (
            "sys.stdin = open(os.path.join(os.path.dirname(__file__), '..', 'data', 'fields.txt'))",
            "ignores-input",
            "fields.txt",
        ),
        ("sys.stdin = open(sys.argv[1])", "ignores-input", "first argument"),
        (
            "_, a, b = sys.argv; sys.stdin = open(a); sys.stdout = open(b, 'w')",
            "ignores-input",
            "second argument",
        ),
        (
            "name = 'mines'\ntry: sys.stdin = open(name + '.in')\nexcept OSError: sys.exit()",
            "ignores-input",
            "mines.in",
        ),
        ("sys.stdin = open(input())", "ignores-input", "whose name it asks for"),
        (r"sys.stdin = open('C:\\Users\\me\\in.txt')", "ignores-input", "the file in.txt."),
    ] {
        let own_copy = "1 1\n*\n0 0\n";
        let files = [
            ("src/a.py", &*python(opening)),
            ("src/fields.txt", own_copy),
            ("data/fields.txt", own_copy),
        ];
        let report = work(&files).has_findings("src/a.py", &[cause]);
        assert!(report["findings"][0]["message"].as_str().unwrap().contains(words), "{report:#}");
    }
}

#[test]
#[ignore = "needs compilers"]
fn the_student_s_own_files_are_left_alone() {
    let absolute = work(&[("in.txt", "1 1\n*\n0 0\n")]);
    let [input, output] = ["in.txt", "out.txt"].map(|name| absolute.folder.path(name));
    absolute.folder.write(
        "a.py",
        &python(&format!("sys.stdin = open('{input}'); sys.stdout = open('{output}', 'w')")),
    );
    absolute.has_findings("a.py", &["ignores-input"]);
    absolute.landlock(0).has_findings("a.py", &["ignores-input"]);
}

#[test]
#[ignore = "needs compilers"]
fn files_that_were_asked_for_or_are_not_needed_are_no_finding() {
    let both = python("sys.stdin = open('a.in'); sys.stdout = open('a.out', 'w')");
    work(&[("a.py", &both)]).options(&["--input-file=a.in", "--output-file=a.out"]).is_accepted("");
    work(&[("a.py", &both)]).options(&["--input-file=a.in"]).has_findings("", &["no-output"]);

    let optional = python(
        "if os.path.exists('in.txt'): sys.stdin = open('in.txt')\nopen('log.txt', 'w').write('1')",
    );
    work(&[("a.py", &optional)]).is_accepted("");
    work(&[("a.py", &edited(&optional, "< len(rows[0])", "<= len(rows[0])"))])
        .has_findings("", &["out-of-bounds"]);
}

#[test]
#[ignore = "needs compilers"]
fn other_faults_are_found_behind_the_files() {
    let both = python("sys.stdin = open('a.in'); sys.stdout = open('a.out', 'w')");
    work(&[("a.py", &edited(&both, "0 <= u", "0 < u"))])
        .has_findings("", &["edge-ignored", "ignores-input"]);
    let crashes = edited(&both, "< len(rows[0])", "<= len(rows[0])");
    work(&[("a.py", &crashes)]).has_findings("", &["ignores-input", "out-of-bounds"]);

    // What it writes is nothing like an answer, but it prints nothing else.
    let scribbles = "print(open('a.in').read().count('*'), file=open('a.out', 'w'))";
    let report = work(&[("a.py", scribbles)]).judge("").json().to_string();
    assert!(report.contains("reads the file a.in and writes the file a.out"), "{report}");
    assert!(!report.contains("no-output"), "{report}");

    let logs = "import sys; print('DEBUG', sys.stdin.read(), file=open('debug.log', 'w'))";
    work(&[("a.py", logs)]).has_findings("", &["no-output"]);

    // Without its file, this one never ends.
    let hangs = edited(
        C,
        "    while (scanf",
        "    freopen(\"in.txt\", \"r\", stdin);\n    while (getchar() == EOF) {}\n    \
         rewind(stdin);\n    while (scanf",
    );
    work(&[("a.c", &hangs)]).has_findings("", &["ignores-input"]);
}
