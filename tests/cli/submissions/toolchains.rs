//! Every language works in the sandbox, wherever its tools are installed.

use std::os::unix::process::CommandExt;

use super::*;

fn right_solutions() -> Work {
    let class = work(&[]);
    for extension in ["c", "cpp", "cs", "go", "java", "js", "pas", "py", "rs"] {
        let name = format!("right.{extension}");
        fs::copy(format!("tests/solutions/second/{name}"), class.folder.path(&name)).unwrap();
    }
    class
}

#[test]
#[ignore = "needs compilers"]
fn every_language_works_with_the_first_landlock() {
    let class = right_solutions().landlock(1);
    let library = edited(include_str!("../../../examples/uva.rs"), "fn main", "pub fn run");
    class.folder.write("package/Cargo.toml", "[package]\nname = \"mines\"");
    class.folder.write("package/src/lib.rs", &library);
    class.folder.write("package/src/main.rs", "fn main() { let _ = mines::run(); }");
    let table = class.grade(&[]).succeeds();
    assert!(table.contains("10 accepted"), "{table}");
}

#[test]
#[ignore = "needs compilers"]
fn the_system_s_languages_work_for_a_user_who_is_not_root() {
    let class = right_solutions();
    // Rust may be installed in a home that the user cannot read.
    fs::remove_file(class.folder.path("right.rs")).unwrap();
    let minehint = class.tools.path("minehint");
    finish(command("cp", &[MINEHINT, &minehint]).spawn().unwrap(), "").succeeds();
    let mut grade = command(minehint, &["grade", "--runs=0", &class.folder.path("")]);
    if rustix::process::geteuid().is_root() {
        grade.uid(65534).gid(65534).env("PATH", "/usr/local/bin:/usr/bin");
    }
    let table = finish(grade.spawn().unwrap(), "").succeeds();
    assert!(table.contains("8 accepted"), "{table}");
}

#[test]
#[ignore = "needs compilers"]
fn a_shim_is_asked_where_its_python_is_and_only_that_is_opened() {
    let course = Folder::new();
    let venv = ["-m", "venv", "--without-pip", &course.path("")];
    finish(command("python3", &venv).spawn().unwrap(), "").succeeds();
    let version = fs::read_dir(course.path("lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/course.py"), "").unwrap();
    let marks = course.write("marks.csv", "");
    let shim =
        format!("exec \"$(cat {})\" \"$@\"", course.write("chosen", &course.path("bin/python3")));

    let uses_package = format!("import course\n{PYTHON}");
    work(&[("a.py", &uses_package)]).tool("python3", &shim).is_accepted("");
    let reads_marks = format!("open('/' + '{}')\n{uses_package}", &marks[1..]);
    work(&[("a.py", &reads_marks)]).tool("python3", &shim).has_findings("", &["runtime-error"]);
}

#[test]
#[ignore = "needs compilers"]
fn a_submission_does_not_choose_its_compiler() {
    let right = include_str!("../../../examples/uva.rs");
    let choice = "[toolchain]\nchannel = \"no-such-rust\"";
    let program = work(&[("main.rs", right), ("rust-toolchain.toml", choice)]);
    let mut judge = program.command("");
    finish(judge.env_remove("RUSTUP_TOOLCHAIN").spawn().unwrap(), "").succeeds();
}

#[test]
#[ignore = "needs compilers"]
fn a_build_that_was_stopped_is_not_tried_again() {
    // The zeroed and the checked build are started beside the first, and are no second try.
    let floods = r#"case $* in
        *=zero*|*sanitize*) exit 1;;
        *a.cpp*) echo >>${0%/*}/log; exec truncate -s 1G huge;;
        esac; exec g++ "$@""#;
    let program = work(&[("a.cpp", C)]).tool("g++", floods).options(&["--no-sandbox"]);
    let report = program.has_findings("", &["compile-error"]);
    assert_eq!(report["findings"][0]["stderr"], "Building wrote too much, and was stopped.");
    assert_eq!(program.tools.read("log"), "\n");
}

#[test]
#[ignore = "needs compilers"]
fn cpp_is_built_in_its_newest_form_and_with_gcc_s_leniency() {
    let newest = format!(
        "constexpr int one() {{ if consteval {{ return 1; }} return 1uz; }}\n\
         #if __cplusplus <= 202002L\n#error\n#endif\n{C}"
    );
    let report = work(&[("a.cpp", &newest)]).judge("").json();
    assert!(report["program"].as_str().unwrap().contains("gnu++23"), "{report:#}");
    assert_eq!(report["verdict"], "accepted");

    let narrows = format!("char narrow(int wide) {{ return char{{wide}}; }}\n{C}");
    work(&[("a.cpp", &narrows)]).tool("g++", "exec clang++ \"$@\"").is_accepted("");
}
