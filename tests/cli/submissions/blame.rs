//! What is the fault of the machine or of minehint is no verdict, and the student's own is one.

use std::os::unix::process::CommandExt;

use super::*;

#[test]
#[ignore = "needs compilers"]
fn tools_that_do_not_work_are_named() {
    let java = [("Sweep.java", JAVA_MAIN), ("Grid.java", JAVA_GRID)];
    for (files, tool, script, words) in [
        (
            &java[..],
            "javac",
            "echo Unable to locate a Java Runtime. >&2; exit 1",
            "Unable to locate",
        ),
        (&java, "java", "echo UnsupportedClassVersionError >&2; exit 1", "UnsupportedClassVersion"),
        (&[("a.py", PYTHON)], "python3", "echo Python was not found; exit 49", "was not found"),
        (&[("a.py", PYTHON)], "python3", "true", "prints nothing"),
        (&[("a.c", C)], "gcc", "echo unrecognized option $4 >&2; exit 1", "too old"),
        (&[("a.c", C)], "gcc", "echo a.s: No space left on device >&2; exit 1", "make room"),
        (&[("a.c", C)], "gcc", "kill -KILL $$", "signal 9"),
    ] {
        work(files).tool(tool, script).judge("").fails(2, words);
    }
}

#[test]
#[ignore = "needs compilers"]
fn an_import_that_is_nowhere_is_no_verdict() {
    for (name, text, words) in [
        ("a.py", "import rare.tools", "needs rare"),
        ("a.py", PYTHON_MAIN, "needs squares"),
        ("a.rs", "use proconio::input;\nfn main() {}", "needs proconio"),
        ("a.c", "#include <studio.h>\nint main() {}", "needs studio.h"),
        ("a.c", C_MAIN, "needs hint.h"),
        ("a.js", "require('./grid')", "needs ./grid"),
        ("a.go", "package main\nimport \"example.org/rare\"\nfunc main() {}", "needs example.org"),
        ("a.pas", "uses rare;\nbegin end.", "needs rare"),
        ("A.java", "import io.rare.In;\nclass A { void main(In in) {} }", "needs io.rare"),
        ("A.cs", "using Rare;\nclass A { static void Main() {} }", "needs Rare"),
    ] {
        work(&[(name, text)]).judge(name).fails(2, words);
    }
    let misspelled = edited(PYTHON_MAIN, "squares", "sqares").replace("Field", "Case");
    for name in ["", "main.py"] {
        work(&[("main.py", &misspelled), ("squares.py", PYTHON_HINT)])
            .judge(name)
            .fails(2, "the submission has squares.py");
    }
    work(&[("a.js", "require('./grid')"), ("lib/grid.js", "")])
        .has_findings("a.js", &["runtime-error"]);
}

#[test]
#[ignore = "needs compilers"]
fn any_other_failed_build_is_a_verdict_that_names_the_compiler() {
    for (name, text, version) in [
        ("a.py", "print(1)\nprint 2", "Python 3."),
        ("a.c", "int main() { oops }", "gcc ("),
        ("a.rs", "use std::io::Read;\nfn main() { io::stdin(); }", "rustc 1."),
        ("A.java", "class A { void main() { system.out.println(); } }", "javac "),
        ("A.cs", "class A { static void Main() { Grid grid; } }", "Mono C# compiler"),
        ("a.pas", "begin oops end.", "fpc 3."),
        ("a.js", "console.log(null ?? 1)", "node v12."),
    ] {
        let report =
            work(&[(name, text)]).environment("node-12").has_findings(name, &["compile-error"]);
        assert!(report["notes"].to_string().contains(version), "{report:#}");
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_wrong_draft_is_not_judged_for_a_solution_that_cannot_be_run() {
    let (solution, draft) = (format!("import rare\n{PYTHON}"), edited(PYTHON, "0 <= u", "0 < u"));
    work(&[("main.py", &solution), ("draft.py", &draft)]).judge("").fails(2, "needs rare");
}

#[test]
#[ignore = "needs compilers"]
fn what_is_not_built_here_gets_the_way_on() {
    let ruby = work(&[("a.rb", "puts 1")]);
    ruby.judge("a.rb").fails(2, &format!("minehint judge -- ruby {}", ruby.folder.path("a.rb")));
    for name in ["", "in/a.zip"] {
        work(&[("in/a.zip", "PK")]).judge(name).fails(2, "unpack");
    }
    for old in ["print 'Field'", "print(raw_input())"] {
        work(&[("a.py", old)]).judge("").fails(2, "is Python 2");
    }
    for (name, function) in [("a.py", PYTHON_HINT), ("a.c", C_HINT), ("Grid.java", JAVA_GRID)] {
        work(&[(name, function)]).judge(name).fails(2, "only a function");
    }
    assert!(
        include_str!("../../../docs/students.md")
            .contains("## If your solution is only a function")
    );
    let table = minehint(&["grade", &ruby.folder.path("")], "").fails(2, "");
    assert!(table.contains("not-judged") && table.contains("is Ruby"), "{table}");
}

#[test]
#[ignore = "needs compilers"]
fn a_locked_temporary_folder_is_removed() {
    let locks = "#include <stdlib.h>\nint main() { return system(\"mkdir -p a/b; touch a/b/c; \
         chmod 0 a/b a . ..\"); }";
    let class = work(&[("class/a.c", locks), ("tmp/.keep", "")]);
    let minehint = class.folder.path("minehint");
    finish(command("cp", &[MINEHINT, &minehint]).spawn().unwrap(), "").succeeds();
    for folder in ["", "tmp"] {
        fs::set_permissions(class.folder.path(folder), fs::Permissions::from_mode(0o777)).unwrap();
    }
    let mut grade = command(minehint, &["grade", "--no-sandbox", &class.folder.path("class")]);
    // Nothing is locked to root.
    if rustix::process::geteuid().is_root() {
        grade.uid(65534).gid(65534);
    }
    let table =
        finish(grade.env("TMPDIR", class.folder.path("tmp")).spawn().unwrap(), "").succeeds();
    assert!(table.contains("no-output"), "{table}");
    assert_eq!(fs::read_dir(class.folder.path("tmp")).unwrap().count(), 1);
}
