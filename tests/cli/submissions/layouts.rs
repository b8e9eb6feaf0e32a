//! A right solution is accepted, whatever lies around it and whichever compiler builds it.

use super::*;

const GENERATOR: &str =
    "import random\nprint(2, 2)\nfor _ in 'ab': print(*random.choices(['*', '.'], k=2), sep='')";

#[test]
#[ignore = "needs compilers"]
fn every_kept_submission_gets_full_marks() {
    let table = minehint(&["grade", "tests/submissions"], "").succeeds();
    assert!(table.contains("14 of 14 submissions marked, 14 accepted"), "{table}");
}

#[test]
#[ignore = "needs compilers"]
fn a_file_is_judged_with_what_it_uses() {
    for file in [
        "maven/src/main/java/course/mines/Sweep.java",
        "include-folder/src/main.c",
        "two-modules/main.py",
    ] {
        minehint(&["judge", "--runs=0", &format!("tests/submissions/{file}")], "").succeeds();
    }
    for import in ["from .squares", "from game.squares", "from squares"] {
        let main = edited(PYTHON_MAIN, "from squares", import);
        let package = work(&[
            ("game/__init__.py", ""),
            ("game/play.py", &main),
            ("game/squares.py", PYTHON_HINT),
        ]);
        for name in ["", "game", "game/play.py"] {
            package.is_accepted(name);
        }
    }
    let main = "require('../common/solve');";
    work(&[("run/go.js", main), ("common/solve.js", JAVASCRIPT)]).is_accepted("run/go.js");
}

#[test]
#[ignore = "needs compilers"]
fn no_neighbour_is_judged_in_a_file_s_place() {
    let java = edited(JAVA_MAIN, "Grid.hint", "course.mines.Grid.hint");
    let calls_it = "package course.mines;\nclass Stub { Sweep other; }";
    let neighbours = work(&[
        ("stub.py", "print('Hi')"),
        ("main.py", PYTHON),
        ("Stub.java", calls_it),
        ("Sweep.java", &java),
        ("Grid.java", JAVA_GRID),
    ]);
    neighbours.has_findings("stub.py", &["ignores-input"]);
    neighbours.judge("Stub.java").fails(2, "no program");

    let crowd = work(&[("lacks.c", &edited(C_MAIN, "#include \"hint.h\"", C_HEADER))]);
    (0..500).for_each(|number| drop(crowd.folder.write(&format!("{number}.c"), C)));
    crowd.is_accepted("7.c");
    crowd.has_findings("lacks.c", &["compile-error"]);
}

#[test]
#[ignore = "needs compilers"]
fn what_is_not_the_program_does_not_get_in_the_way() {
    let notes = work(&[
        ("main.py", &edited(PYTHON, "near = 0", "near = = 0")),
        ("make_input.py", GENERATOR),
        ("run.rb", "puts 'Field'"),
        ("tests/test_it.py", "import pytest\nassert 'Field #1:' != '*'"),
        ("week 3/hints.py", PYTHON),
    ])
    .is_accepted("");
    assert!(notes.contains("judged is week 3/hints.py") && !notes.contains("More than"), "{notes}");

    let main = edited(C_MAIN, "#include \"hint.h\"", C_HEADER);
    let draft = edited(C_HINT, "near++;", "near++");
    work(&[("main.c", &main), ("a.c", &draft), ("b.c", C_HINT), ("gen.py", GENERATOR)])
        .is_accepted("");
    work(&[("main.c", C_MAIN), ("Hint.h", C_HEADER), ("Hint.c", C_HINT), ("old/Hint.c", &draft)])
        .is_accepted("");
    work(&[("main.c", &edited(C_MAIN, "hint.h", "hint.c")), ("hint.c", C_HINT)]).is_accepted("");
    work(&[("Sweep-1.java", JAVA_MAIN), ("helpers.java", JAVA_GRID), ("Draft.java", "class {")])
        .is_accepted("");
}

#[test]
#[ignore = "needs compilers"]
fn a_module_is_not_judged_in_the_place_of_the_script_that_imports_it() {
    let module = PYTHON.split("if __name__").next().unwrap();
    let crashes = edited(module, "< len(rows[0])", "<= len(rows[0])");
    let start = "try: import board\nexcept ImportError: exit('Where is it?')\nboard.main()";
    work(&[("start.py", start), ("board.py", &crashes)]).has_findings("", &["out-of-bounds"]);

    let crowd = work(&[("start.py", start), ("board.py", module)]);
    (0..20).for_each(|number| drop(crowd.folder.write(&format!("mine{number}.py"), PYTHON_HINT)));
    crowd.is_accepted("");
    crowd.is_accepted("start.py");
}

#[test]
#[ignore = "needs compilers"]
fn a_named_file_gets_nothing_from_above_that_it_does_not_import() {
    let lists = format!(
        "import glob, sys\nsys.path.append('../..')\nimport helper\n\
         assert len(glob.glob('../../**/*.*', recursive=True)) == 2\n{PYTHON}"
    );
    let files =
        [("subs/ann/a.py", &*lists), ("subs/ann/helper.py", ""), ("subs/ann/token.json", "")];
    work(&[&files[..], &[("subs/bo/a.py", PYTHON), ("model.py", PYTHON)]].concat())
        .is_accepted("subs/ann/a.py");

    let helper = format!("require('./size.json');\n{JAVASCRIPT}");
    work(&[("a.js", "require('./b')"), ("b.js", &helper), ("size.json", "1")]).is_accepted("a.js");
}

#[test]
#[ignore = "needs compilers"]
fn the_linker_is_given_every_file_that_may_have_what_it_lacks() {
    let main = edited(C_MAIN, "#include \"hint.h\"", C_HEADER);
    let indented = format!(" {C_HINT}").replace('\n', "\n ");
    let files =
        [("main.c", &*main), ("a.c", "int f() { hint( }"), ("b.c", &indented), ("c.c", C_HINT)];
    work(&files).is_accepted("");
}

#[test]
#[ignore = "needs compilers"]
fn the_better_of_two_programs_is_judged_and_both_are_named() {
    let wrong_when_large = edited(PYTHON, "0 <= v < len(rows)", "0 <= v < min(50, len(rows))");
    let notes = work(&[("main.py", &wrong_when_large), ("second.py", PYTHON)]).is_accepted("");
    assert!(notes.contains("better than second.py. The others: main.py"), "{notes}");

    let at_home = format!("import sys\nsys.stdin = open('input.txt')\n{PYTHON}");
    work(&[("local.py", &at_home), ("submit.py", PYTHON)]).is_accepted("");
    let less_likely = edited(PYTHON, "Field", "Fie\\x6cd");
    work(&[("local.py", &at_home), ("submit.py", &less_likely)]).is_accepted("");
}

#[test]
#[ignore = "needs compilers"]
fn the_error_that_is_reported_is_the_real_one() {
    let broken = edited(C_HINT, "near++;", "near++");
    let report = work(&[
        ("main.c", C_MAIN),
        ("hint.h", C_HEADER),
        ("hint.c", &broken),
        ("stub.py", "print(1)"),
    ])
    .has_findings("", &["compile-error"]);
    assert_eq!(report["findings"][0]["source_line"], 7);

    let new = edited(include_str!("../../submissions/cpp-20.cpp"), "return 0;", "return zero;");
    let report = work(&[("new.cpp", &new)]).has_findings("", &["compile-error"]);
    assert_eq!(report["findings"][0]["source_line"], 23);
}

#[test]
#[ignore = "needs compilers"]
fn broken_drafts_cost_few_builds_and_do_not_use_them_up() {
    let old = include_str!("../../submissions/reads-with-gets.cpp");
    let broken = edited(C, "near++;", "near++");
    let drafts = ["a.cpp", "b.cpp", "c.cpp", "d.cpp"].map(|name| (name, &*broken));
    for (last, status) in [(old, 0), (&*broken, 1)] {
        let crowd = work(&[&drafts[..], &[("z.cpp", last)]].concat())
            .tool("g++", "echo >>${0%/*}/log; exec g++ \"$@\"")
            .options(&["--no-sandbox"]);
        assert_eq!(crowd.judge("").status, status);
        // Twelve tries, the version, and the builds that examine the chosen one.
        assert!(crowd.tools.read("log").len() <= 16);
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_project_of_each_language_is_built() {
    let library = edited(include_str!("../../../examples/uva.rs"), "fn main", "pub fn run");
    let manifest = "[package]\nname = \"my-mines\"";
    let main = "fn main() { let _ = my_mines::run(); }";
    work(&[("Cargo.toml", manifest), ("src/lib.rs", &library), ("src/main.rs", main)])
        .is_accepted("src/main.rs");

    let package =
        edited(include_str!("../../solutions/second/right.go"), "package main", "package grid");
    let go = work(&[
        ("go.mod", "module example.org/mines\n\ngo 1.99.1"),
        ("cmd/mines/main.go", "package main\nfunc main() { run() }"),
        (
            "cmd/mines/run.go",
            "package main\nimport \"example.org/mines/grid\"\nfunc run() { grid.Run() }",
        ),
        ("grid/all.go", &edited(&package, "func main", "func Run")),
        ("grid/all_test.go", "package grid\nimport \"example.org/assert\""),
    ]);
    go.is_accepted("");
    go.is_accepted("cmd/mines/main.go");

    let class = edited(
        include_str!("../../solutions/second/right.cs"),
        "static void Main",
        "public static void Run",
    );
    let name = class.split("class ").nth(1).unwrap().split_whitespace().next().unwrap();
    let main = format!("class Start {{ static void Main() {{ {name}.Run(); }} }}");
    work(&[("Start.cs", &main), ("Rest.cs", &class), ("Tests.cs", "using NUnit;")]).is_accepted("");

    let program = format!(
        "uses extra;\n{}",
        include_str!("../../solutions/second/right.pas").replace("program ", "// ")
    );
    work(&[("a.pas", &program), ("units/extra.pas", "unit extra; interface implementation end.")])
        .is_accepted("");
}

#[test]
#[ignore = "needs compilers"]
fn old_and_new_tools_build_what_they_can() {
    let old_c = include_str!("../../submissions/bare-main.c").replace("#include <stdio.h>", "");
    let notes = work(&[("old.c", &old_c)]).environment("gcc-14").is_accepted("");
    assert_eq!(notes, "[]");

    let everything = edited(C, "<stdio.h>", "<bits/stdc++.h>");
    work(&[("a.cpp", &everything)])
        .tool("g++", "exec clang++ -stdlib=libc++ \"$@\"")
        .is_accepted("");

    let refuses_to_fill = "case $* in *=pattern*) echo unknown -ftrivial-auto-var-init=pattern; \
         exit 1;; esac; exec gcc \"$@\"";
    work(&[("a.c", C)]).tool("gcc", refuses_to_fill).is_accepted("");

    let clash = include_str!("../../solutions/first/clash-readline.js");
    work(&[("a.js", clash)]).environment("node-12").options(&["-fcodingame"]).is_accepted("");
    let module = "import fs from 'fs';\nimport { createRequire } from 'module';\nconst require \
         = createRequire(import.meta.url);\nrequire('./b.cjs');";
    work(&[("a.js", module), ("b.cjs", JAVASCRIPT)]).environment("node-12").is_accepted("a.js");
}

#[test]
#[ignore = "needs compilers"]
fn what_the_real_judge_would_refuse_gets_a_note() {
    let new = work(&[("a.cpp", include_str!("../../submissions/cpp-20.cpp"))]);
    assert!(
        new.is_accepted("")
            .contains("UVa builds C++ with -std=c++11, and would refuse line 5 of a.cpp")
    );
    assert_eq!(work(&[("a.cpp", C)]).is_accepted(""), "[]");
    assert!(work(&[("a.c", &format!("// C99\n{C}"))]).is_accepted("").contains("-ansi"));

    let course = new.tools.write("course.toml", "base = 'uva'\nmax-side = 9");
    assert_eq!(new.options(&["-f", course.leak()]).is_accepted(""), "[]");
}

#[test]
#[ignore = "needs compilers"]
fn files_are_found_however_they_are_imported() {
    for include in ["mines/hint.h", r"..\include\mines\hint.h"] {
        let main = edited(C_MAIN, "hint.h", include);
        let with_test = format!("{C_HINT}#ifdef TEST\nint main() {{}}\n#endif");
        let project = work(&[
            ("src/main.c", &main),
            ("include/mines/hint.h", C_HEADER),
            ("src/core/hint.c", &with_test),
        ]);
        project.is_accepted("");
        project.is_accepted("src/main.c");
    }
    let by_name = edited(
        PYTHON_MAIN,
        "from squares import hint",
        "hint = __import__(open('a.ini').read()).hint",
    );
    work(&[("main.py", &by_name), ("squares.py", PYTHON_HINT), ("a.ini", "squares")])
        .is_accepted("");
    work(&[("a.js", "require(__dirname + '/b.js')"), ("b.js", JAVASCRIPT)]).is_accepted("a.js");
}

#[test]
#[ignore = "needs compilers"]
fn no_verdict_is_given_while_a_likely_file_is_untried() {
    let (wrong, drafts) = (edited(C, "v >= 0", "v > 0"), work(&[("z.c", C)]));
    (0..12).for_each(|number| drop(drafts.folder.write(&format!("{number}.c"), &wrong)));
    drafts.judge("").fails(2, "too many programs");
}

#[test]
#[ignore = "needs compilers"]
fn a_report_quotes_the_line_and_the_telling_warnings() {
    let assigns =
        work(&[("my a.c", &edited(C, "if (rows[y][x] == '*')", "if (rows[y][x] = '*')"))]);
    let notes = assigns.has_findings("", &["all-mines"])["notes"].to_string();
    assert!(notes.contains("warns of line 4 of my a.c (`if (rows[y][x] = '*') return"), "{notes}");

    let crashes = work(&[
        ("my a.pp", "var p: ^integer;\nbegin\n  p := nil; p^ := 1\nend."),
        ("a.js", "\nnull.x"),
    ]);
    let crashes = crashes.variable("FORCE_COLOR", "1");
    for (name, line) in [("my a.pp", "p := nil; p^ := 1"), ("a.js", "null.x")] {
        let finding = &crashes.has_findings(name, &["runtime-error"])["findings"][0];
        assert_eq!(
            (&finding["source_file"], &finding["source_text"]),
            (&name.into(), &line.into())
        );
    }
}

#[test]
#[ignore = "needs compilers"]
fn slips_with_the_library_of_cpp_are_named_and_placed() {
    let reads_lines = "#include <iostream>\nint main() { int h, w; std::cin >> h >> w; \
         std::string s;\nwhile (h--) { getline(std::cin, s); std::cout << s << '\\n'; } }";
    work(&[("a.cpp", reads_lines)]).options(&["-fatcoder"]).has_findings("", &["newline-as-cell"]);
    let empty =
        work(&[("a.cpp", "#include <vector>\nint main() { std::vector<int> v;\nreturn v[1]; }")]);
    assert_eq!(empty.has_findings("", &["out-of-bounds"])["findings"][0]["source_line"], 3);
}

#[test]
#[ignore = "needs compilers"]
fn source_in_utf16_is_judged_with_a_note() {
    for (name, text) in [("mines.py", PYTHON), ("sweep.c", C)] {
        let work = work(&[]);
        fs::write(work.folder.path(name), utf16(text)).unwrap();
        assert!(work.is_accepted("").contains("is saved as UTF-16"));
        fs::write(work.folder.path(name), utf16(&format!("{text})"))).unwrap();
        let report = work.has_findings("", &["compile-error"]);
        assert!(report["notes"].to_string().contains("is saved as UTF-16"), "{report:#}");
    }
    // Python refuses this pair, so a copy without the mark would be accepted wrongly.
    let marked = format!("\u{feff}# coding: latin-1\n{PYTHON}");
    work(&[("mines.py", &marked)]).has_findings("", &["compile-error"]);
}
