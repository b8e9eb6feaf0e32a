//! `judge FILE` and `grade`, on solutions in Rust, whose compiler is sure to be there.

use super::*;

const RIGHT: &str = include_str!("../../examples/uva.rs");

const GRADE: &[&str] = if cfg!(windows) { &["grade", "--no-sandbox"] } else { &["grade"] };

#[test]
fn with_rustc_the_plain_solutions_are_built_and_accepted() {
    let report = minehint(&["judge", "examples/uva.rs", "--json"], "").json();
    assert_eq!(report["verdict"], "accepted");
    assert!(report["program"].as_str().unwrap().starts_with("rustc -O"));
    minehint(&["judge", "-f", "codingame", "examples/codingame.rs"], "").succeeds();
}

#[test]
fn with_rustc_a_compile_error_and_a_crash_have_their_lines() {
    let folder = Folder::new();
    for (source, verdict) in [
        ("fn main() {\n    oops\n}", "compile-error"),
        ("fn main() {\n    panic!()\n}", "runtime-error"),
    ] {
        let report = minehint(&["judge", "--json", &folder.write("a b.rs", source)], "").json();
        assert_eq!(
            (&report["verdict"], &report["findings"][0]["source_line"]),
            (&verdict.into(), &2.into())
        );
    }
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let child = command(MINEHINT, &["judge", "examples/uva.rs"]).env("PATH", "").spawn().unwrap();
    finish(child, "").fails(2, "install Rust");
    minehint(&["judge", "missing.py"], "").fails(2, "cannot read missing.py");
    minehint(&["judge", "examples/uva.rs", "examples/codingame.rs"], "").fails(2, "minehint grade");
}

#[test]
fn with_rustc_findings_are_saved() {
    let folder = Folder::new();
    let source = folder.write("a.rs", &RIGHT.replace("Field #", "Case "));
    minehint(&["judge", "--save", &folder.path(""), &source], "").fails(1, "saved");
    let saved =
        ["in", "expected", "actual"].map(|kind| folder.read(&format!("01-wrong-title.{kind}")));
    assert_eq!(saved, ["1 1\n.\n0 0\n", "Field #1:\n0\n", "Case 1:\n0\n"]);
}

#[test]
fn with_rustc_a_class_is_marked() {
    let (class, results) = (Folder::new(), Folder::new());
    std::fs::create_dir_all(class.path("zoë/src")).unwrap();
    std::fs::create_dir(class.path("empty")).unwrap();
    class.write("zoë/src/main.rs", RIGHT);
    class.write("=1+1, b.rs", &RIGHT.replace("Field #", "Feild #"));
    class.write("litters.rs", r#"fn main() { std::fs::write("litter", "").unwrap(); }"#);
    let before = class.names();

    let (csv, feedback) = (results.path("marks.csv"), results.path("feedback"));
    let table =
        minehint(&[GRADE, &[&class.path(""), "--csv", &csv, "--feedback", &feedback]].concat(), "")
            .fails(1, "");
    assert!(
        table.contains("3 of 4 submissions marked") && table.contains("1  wrong-title"),
        "{table}"
    );
    let csv = results.read("marks.csv");
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows[0].starts_with("\u{feff}\"submission\",\"verdict\",\"score\""));
    assert!(
        rows[1].starts_with(
            r#""'=1+1, b.rs","wrong-answer",90,20,20,20,20,10,"wrong-title","","","""#
        )
    );
    assert!(rows[2].starts_with(r#""empty","not-judged","","#) && rows[2].contains("no source"));
    assert!(
        rows[3]
            .starts_with(r#""litters.rs","wrong-answer",0,0,0,0,0,0,"no-output","","","held: no"#)
    );
    assert!(rows[4].starts_with(r#""zoë","accepted",100,20,20,20,20,20,"","","","""#));
    assert!(results.read("feedback/litters.rs.txt").contains("prints nothing"));
    assert_eq!(class.names(), before);

    let args =
        ["grade", &class.path("zoë"), "--json", "--gradescope", &results.path("results.json")];
    let printed: Value = serde_json::from_str(&minehint(&args, "").succeeds()).unwrap();
    assert_eq!(printed["submissions"][0]["score"], 100);
    let results: Value = serde_json::from_str(&results.read("results.json")).unwrap();
    assert_eq!(
        (&results["tests"][4]["name"], &results["tests"][4]["score"]),
        (&"layout".into(), &20.into())
    );
}

/// A batch file stands in for Python here, and accepts any source.
#[cfg(windows)]
#[test]
fn python_is_found_under_its_windows_names() {
    for name in ["py", "python"] {
        let folder = Folder::new();
        folder.write(&format!("{name}.bat"), &format!("@if not \"%1\"==\"-m\" \"{MINEHINT}\"\r\n"));
        let mut judge =
            command(MINEHINT, &["judge", "--json", "--runs=0", &folder.write("sol.py", "")]);
        let report = finish(judge.env("PATH", folder.path("")).spawn().unwrap(), "").json();
        assert_eq!(report["verdict"], "accepted", "{report:#}");
        assert!(report["program"].as_str().unwrap().ends_with(&format!("{name} sol.py")));
    }
}
