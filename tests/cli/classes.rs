//! `grade` from a course system's download to its gradebook.

use std::io::Cursor;

use zip::write::SimpleFileOptions;

use super::*;

pub const RIGHT: &str = include_str!("../submissions/test-beside/mines.py");
const MAIN: &str = include_str!("../submissions/two-modules/main.py");
const MODULE: &str = include_str!("../submissions/two-modules/squares.py");

const CANVAS_SHEET: &str = "\
Student,ID,Section,Loops (500),Minesweeper (501),Current Score
,,,,Manual Posting,
    Points Possible,,,10.00,15.00,(read only)
\"Student, A\",101,\"=1;2\",7.00,,70
\"Student, B\",102,x,7.00,,70
\"Student, C\",103,x,7.00,EX,70
\"Student, D\",104,x,7.00,,70
\"Student, E\",105,x,7.00,,70
";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn untitled() -> String {
    let text = RIGHT.replace("Field #", "Case ");
    assert_ne!(text, RIGHT);
    text
}

/// A folder with `files` both in `class.zip` and in `class`.
pub fn download(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new();
    std::fs::write(folder.path("class.zip"), zipped(files)).unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.write(&format!("class/{name}"), ""), bytes).unwrap();
    }
    folder
}

pub fn grade(folder: &Folder, args: &str) -> Outcome {
    let mut grade = command(MINEHINT, &["grade", "--runs=0"]);
    // These tests mark the same few programs again and again, so they share one cache.
    grade.env(
        "XDG_CACHE_HOME",
        format!("{}/cache-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id()),
    );
    finish(grade.args(args.split(' ')).current_dir(folder.path("")).spawn().unwrap(), "")
}

/// Each submission's name, student, id, score and reason for review.
pub fn rows(folder: &Folder, paths: &str) -> Vec<String> {
    let outcome = grade(folder, &format!("{paths} --json"));
    let json: Value =
        serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"));
    let row = |marked: &Value| {
        let cells =
            ["submission", "student", "id", "score", "review"].map(|key| match &marked[key] {
                Value::String(text) => text.clone(),
                Value::Null => "-".into(),
                other => other.to_string(),
            });
        // Many of these students hand in the same right program.
        let row = cells.join(" | ");
        let row = row.split("the same code as").next().unwrap();
        row.strip_suffix("| ").map_or(row.trim_end_matches("; ").into(), |row| format!("{row}| -"))
    };
    json["submissions"].as_array().unwrap().iter().map(row).collect()
}

fn canvas() -> Folder {
    let own_zip = zipped(&[("week 3/mines.py", RIGHT.as_bytes()), ("__MACOSX/._mines.py", b"x")]);
    download(&[
        ("stu_dent_a_LATE_101_9001_main-1.py", MAIN.as_bytes()),
        ("stu_dent_a_LATE_101_9002_squares-2.py", MODULE.as_bytes()),
        ("stu_dent_a_LATE_101_9003_report.pdf", b"%PDF"),
        ("studentb_102_9004_mines.py", untitled().as_bytes()),
        ("studentc_103_9005_week 3.zip", &own_zip),
        ("studentd_104_9006_mines.py.txt", RIGHT.as_bytes()),
        ("学生_106_text.html", b"<p>sorry</p>"),
    ])
}

#[test]
fn a_canvas_download_has_a_row_for_each_student() {
    let folder = canvas();
    for path in ["class.zip", "class"] {
        assert_eq!(
            rows(&folder, path),
            [
                "stu_dent_a_101 | stu_dent_a | 101 | 100 | -",
                "studentb_102 | studentb | 102 | 90 | -",
                "studentc_103 | studentc | 103 | 100 | -",
                "studentd_104 | studentd | 104 | - | not judged: there is no source file to judge; \
                 left out: mines.py.txt, since it is named as a document and not as source",
                "学生_106 | 学生 | 106 | - | not judged: there is no source file in a known \
                 language, only text.html",
            ]
        );
    }
    let anonymous = download(&[("LATE_anon_Xy3zQ_9001_a.py", RIGHT.as_bytes())]);
    assert_eq!(rows(&anonymous, "class.zip"), ["anon_Xy3zQ |  | anon_Xy3zQ | 100 | -"]);
}

#[test]
fn a_download_that_the_teacher_has_worked_in_has_the_same_rows() {
    let folder = canvas();
    let as_it_came = rows(&folder, "class.zip");
    folder.write("class/studentb_102_9004_mines.py~", "");
    for stray in ["studentb_102_9004_mines", "studentb_102_9004_out.txt", "#studentb_102_9004_a#"] {
        folder.write(&format!("class/{stray}"), "");
    }
    folder.write("class/studentc_103_9005_week 3/week 3/mines.py", RIGHT);
    assert_eq!(rows(&folder, "class"), as_it_came);

    grade(&folder, ".").fails(2, "class is a whole class");
    for name in ["class", "class.zip"] {
        folder.write(&format!("{name}-week/sheet.csv"), CANVAS_SHEET);
        std::fs::rename(folder.path(name), folder.path(&format!("{name}-week/{name}"))).unwrap();
        assert_eq!(rows(&folder, &format!("{name}-week")), as_it_came);
    }
}

#[test]
fn other_names_are_not_taken_for_canvas() {
    let folder = download(&[
        ("ann-report.pdf", b""),
        ("ann.py", RIGHT.as_bytes()),
        ("lab_1_2_bo.py", RIGHT.as_bytes()),
        ("lab_1_3_cy.py", RIGHT.as_bytes()),
        ("notes.md", b""),
        ("target/a.py", b""),
        ("zed.pdf", b""),
    ]);
    for path in ["class.zip", "class"] {
        let rows = rows(&folder, path);
        let names: Vec<_> = rows.iter().filter_map(|row| row.split(' ').next()).collect();
        assert_eq!(names, ["ann.py", "lab_1_2_bo.py", "lab_1_3_cy.py", "zed.pdf"]);
    }
    grade(&folder, "class").fails(1, "class/notes.md, class/target");
}

#[test]
fn moodle_gets_its_worksheet_and_feedback_back() {
    let folder = download(&[
        ("Student A_201_assignsubmission_file/src/mines.py", untitled().as_bytes()),
        ("Student A_201_assignsubmission_onlinetext/onlinetext.html", b"<p>hi</p>"),
        ("Student É_202_assignsubmission_file_/a.py", RIGHT.as_bytes()),
        ("Student Z_203_assignsubmission_file_main.py", MAIN.as_bytes()),
        ("Student Z_203_assignsubmission_file_squares.py", MODULE.as_bytes()),
    ]);
    // A German site's, saved again in a Windows code page.
    let sheet = |marks: [&str; 3]| {
        let row = |(id, mark)| format!("Teilnehmer/in{id};Student \u{c9};{mark};12,50;Ja;-\r\n");
        let rows: String = (201..).zip(marks).map(row).collect();
        let text = format!("ID;Name;Bewertung;Bestwertung;Offen;Zuletzt\r\n{rows}");
        text.chars().map(|c| c as u8).collect::<Vec<_>>()
    };
    std::fs::write(folder.path("sheet.csv"), sheet([""; 3])).unwrap();
    for path in ["class.zip", "class"] {
        let options = "--gradebook sheet.csv --gradebook-out rep/new.csv --feedback rep";
        grade(&folder, &format!("{path} {options}")).succeeds();
        assert_eq!(
            std::fs::read(folder.path("rep/new.csv")).unwrap(),
            sheet(["11,25", "12,50", "12,50"])
        );
        assert!(
            folder
                .read("rep/Student A_201_assignsubmission_file/feedback.txt")
                .contains("90 of 100")
        );
        assert!(
            folder
                .read("rep/Student Z_203_assignsubmission_file_/feedback.txt")
                .contains("100 of 100")
        );
        assert!(Path::new(&folder.path("rep/Student É_202_assignsubmission_file_")).is_dir());
    }
}

#[test]
fn canvas_gets_its_gradebook_back() {
    let folder = canvas();
    folder.write("sheet.csv", CANVAS_SHEET);
    let fill = |options: &str| {
        grade(&folder, &format!("class.zip --gradebook sheet.csv --gradebook-out new.csv{options}"))
    };
    fill("").fails(2, "--column:\n  Loops (500)\n  Minesweeper (501)\n");
    fill(" --column Mines").fails(2, "no column for points called Mines");

    let notes = fill(" --column minesweeper").stderr;
    let expected = CANVAS_SHEET
        .replace("\"=1;2\",7.00,", "=1;2,7.00,15.00")
        .replace("102,x,7.00,", "102,x,7.00,13.50");
    assert_eq!(folder.read("new.csv"), expected);
    for note in [
        "id of Student, E (105)",
        "mark for Student, D (104)",
        "kept, for Student, C",
        "row for 学生",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
    fill(" --column 501 --overwrite");
    assert_eq!(folder.read("new.csv"), expected);

    for (text, reason) in [
        ("PK\u{3}\u{4}\0", "not plain CSV"),
        ("Name,Mark\nAnn,\n", "neither Canvas's"),
        ("", "neither Canvas's"),
        (&CANVAS_SHEET.replace(",10", ",90"), "no submission has an id"),
    ] {
        folder.write("sheet.csv", text);
        assert_eq!(fill(" --column 501").fails(2, reason), "");
    }
}

#[test]
fn a_maximum_is_read_as_it_is_meant_or_refused() {
    let folder = download(&[("b_102_9004_mines.py", untitled().as_bytes())]);
    let fill = |maximum: &str, options: &str| {
        folder.write("sheet.csv", &CANVAS_SHEET.replace("15.00", &format!("\"{maximum}\"")));
        grade(&folder, &format!("class.zip --gradebook sheet.csv --gradebook-out new.csv{options}"))
    };
    for (maximum, points) in
        [("1,000.00", "900.00"), ("1.000,00", "\"900,00\""), ("1 000,00", "\"900,00\"")]
    {
        fill(maximum, " --column 501").succeeds();
        assert!(folder.read("new.csv").contains(&format!("102,x,7.00,{points},")), "{maximum}");
    }
    for unclear in ["1,000", "15 points"] {
        fill(unclear, " --column 501").fails(2, "unclear what number");
    }
    fill("0.00", " --column 501").fails(2, "has the maximum '0.00'");
    for none in ["0.00", ""] {
        fill(none, "").fails(2, "more than one column");
    }
}

#[test]
fn a_bad_archive_harms_only_its_own_student() {
    let right = [("a.py", RIGHT.as_bytes())];
    let deep = (0..3).fold(zipped(&right), |inner, _| zipped(&[("in.zip", &inner)]));
    let names: Vec<_> = (0..5001).map(|number| format!("{number}.txt")).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let far = format!("{}a.py", "d/".repeat(33));
    let folder = download(&[
        ("a_1_1_x.zip", &zipped(&[("a.py", &vec![b'\n'; 101 << 20])])),
        ("b_2_2_x.zip", &deep),
        ("c_3_3_x.zip", &zipped(&many)),
        ("d_4_4_x.zip", &zipped(&[(&far, b"")])),
        ("e_5_5_x.zip", b"not a zip"),
        ("f_6_6_x.zip", &zipped(&[("../../../../escaped.py", b""), right[0]])),
        ("g_7_7_a.py", RIGHT.as_bytes()),
    ]);
    let ends = [
        "more than 100 MiB",
        "zips lie more than 3 deep",
        "more than 5000 files",
        "folders lie more than 32 deep",
        "it is damaged, or no zip",
        "100 | left out: ../../../../escaped.py, since it leads out of its zip",
        "100 | -",
    ];
    let rows = rows(&folder, "class.zip");
    assert!(
        rows.len() == 7 && rows.iter().zip(ends).all(|(row, end)| row.ends_with(end)),
        "{rows:#?}"
    );
}

#[test]
fn what_needs_a_look_is_listed() {
    let random = format!("import os\nprint('id', os.getpid())\n{RIGHT}");
    let folder = download(&[
        ("broken.py", b"def f(:"),
        ("random.py", random.as_bytes()),
        ("two/a.py", RIGHT.as_bytes()),
        ("two/b.py", RIGHT.as_bytes()),
        ("zeros.py", b"import sys\nprint(sys.stdin.read().replace('.', '0'))"),
    ]);
    let table = grade(&folder, "class").succeeds();
    assert!(table.contains("   1  compile-error\n"), "{table}");
    assert!(
        table.ends_with(
            "to review
  broken.py: held: nothing could be measured: it does not build
  random.py: held: runs of one input differed
  two: another program answered too: b.py
  zeros.py: held: little could be measured, which one slip can cause
"
        ),
        "{table}"
    );
}

#[test]
fn an_output_that_cannot_be_written_fails_first() {
    let folder = download(&[("a.py", b"")]);
    let leaves_a_trace = format!("open({:?}, 'w')", folder.path("ran"));
    std::fs::write(folder.path("class.zip"), zipped(&[("a.py", leaves_a_trace.as_bytes())]))
        .unwrap();
    folder.write("rep/a.py.txt/in-the-way", "");
    for (options, reason) in [
        ("--csv missing/m.csv", "cannot write missing/m.csv"),
        ("--feedback rep", "a.py.txt"),
        ("--csv class.zip", "would be written over"),
    ] {
        let mut grade = command(MINEHINT, &["grade", "--no-sandbox", "class.zip"]);
        grade.args(options.split(' ')).current_dir(folder.path(""));
        finish(grade.spawn().unwrap(), "").fails(2, reason);
        assert!(!Path::new(&folder.path("ran")).exists());
    }
    grade(&folder, "class.zip --no-sandbox").succeeds();
    assert!(Path::new(&folder.path("ran")).exists());
    grade(&folder, "class --csv class/a.py").fails(2, "would be written over");
    folder.write("course.toml", "base = 'uva'");
    grade(&folder, "class -f course.toml --csv course.toml").fails(2, "would be written over");
    folder.write("uva", "");
    grade(&folder, "class -f uva --csv uva").succeeds();
    grade(&folder, "class --csv new/m.csv --feedback new").succeeds();
}

#[test]
fn feedback_has_nothing_that_is_only_the_teachers() {
    let with_file = format!("import sys\nsys.stdin = open('in.txt')\n{RIGHT}");
    let folder = download(&[("a.py", with_file.as_bytes()), ("b.rb", b"puts 1")]);
    folder.write("course.toml", "base = 'uva'\nmax-side = 50");
    grade(&folder, "class -f course.toml --feedback rep").fails(2, "");
    for text in ["a.py", "b.rb"].map(|name| folder.read(&format!("rep/{name}.txt"))) {
        assert!(!text.contains("uva") && !text.contains("--"), "{text}");
    }

    let results = |name: &str| {
        grade(&folder, &format!("class/{name} --gradescope results.json"));
        serde_json::from_str::<Value>(&folder.read("results.json")).unwrap()
    };
    assert!(results("a.py")["tests"][4]["output"].as_str().unwrap().contains("uses files"));
    assert_eq!((&results("a.py")["score"], &results("b.rb")["score"]), (&90.into(), &0.into()));
}

/// Fills `sheet` from a download of `files`, and gives the new sheet and the notes.
fn filled(files: &[(&str, &[u8])], sheet: &str, options: &str) -> (String, String) {
    let folder = download(files);
    folder.write("sheet.csv", sheet);
    let args = format!("class.zip --gradebook sheet.csv --gradebook-out new.csv{options}");
    let notes = grade(&folder, &args).stderr;
    (std::fs::read_to_string(folder.path("new.csv")).unwrap_or_default(), notes)
}

#[test]
fn only_a_sure_mark_replaces_one_and_never_an_excuse() {
    let sheet = |marks: [&str; 6]| {
        let rows: String =
            (101..).zip(marks).map(|(id, mark)| format!("S{id},{id},{mark}\n")).collect();
        format!("Student,ID,Mines (7)\nPoints Possible,,20.00\n{rows}")
    };
    let (right, untitled) = (RIGHT.as_bytes(), untitled());
    let files: [(&str, &[u8]); 8] = [
        ("a_101_9001_m.py", right),
        ("b_102_9002_m.py", b"def f(:"),
        ("c_103_9003_m.py", right),
        ("old_104_9004_m.py", untitled.as_bytes()),
        ("new_104_9009_m-1.py", right),
        ("e_105_9005_m.py", untitled.as_bytes()),
        ("e_105_9006_final.py.txt", right),
        ("team_1_106_9007_m.py", right),
    ];
    let (new, notes) = filled(&files, &sheet(["3", "17", "N/A", "", "", ""]), " --overwrite");
    assert_eq!(new, sheet(["20.00", "17", "N/A", "20.00", "", "20.00"]));
    assert!(
        notes.contains("look at, for S102 (102); S105 (105)\n")
            && notes.contains("replaced for S101 (101)\n"),
        "{notes}"
    );
}

#[test]
fn a_team_is_found_by_its_group_and_not_by_its_number() {
    let sheet = |marks: [&str; 4]| {
        let rows = (101..).zip(["Team_A", "Team_A", "Team B", "Default group"]).zip(marks);
        let rows: String = rows
            .map(|((id, team), mark)| format!("Participant {id},S{id},{team},{mark},10.00\n"))
            .collect();
        format!("Identifier,Full name,Group,Grade,Maximum grade\n{rows}")
    };
    let untitled = untitled();
    let files: [(&str, &[u8]); 3] = [
        ("Team A_7_assignsubmission_file/m.py", RIGHT.as_bytes()),
        ("Team B_102_assignsubmission_file/m.py", untitled.as_bytes()),
        ("Default group_assignsubmission_file/m.py", RIGHT.as_bytes()),
    ];
    assert_eq!(filled(&files, &sheet([""; 4]), "").0, sheet(["10.00", "10.00", "9.00", "10.00"]));
}

#[test]
fn a_column_with_no_number_takes_points_too() {
    let sheet = "Student,ID,Essay (76),Mines\nPoints Possible,,20.00,10.00\nA,101,,\n";
    let files = [("a_101_9001_m.py", RIGHT.as_bytes())];
    assert!(filled(&files, sheet, "").1.contains("--column"));
    assert!(filled(&files, sheet, " --column Mines").0.ends_with("A,101,,10.00\n"));
}

#[test]
fn no_odd_name_makes_a_student_vanish() {
    let right = RIGHT.as_bytes();
    let folder = download(&[
        (". Name_5_assignsubmission_file/m.py", right),
        ("B_6_assignsubmission_file/venv.zip", &zipped(&[("m.py", right)])),
        (".hidden.py", right),
    ]);
    for path in ["class", "class.zip"] {
        assert_eq!(
            rows(&folder, path),
            [". Name_5 | . Name | 5 | 100 | -", "B_6 | B | 6 | 100 | -"]
        );
        grade(&folder, path).fails(0, ".hidden.py");
    }

    // The library for zips writes neither of these.
    let patched = |start: &[u8]| {
        let mut zip = zipped(&[("QQ1.py", right), ("QQ2.py", right)]);
        for at in memchr::memmem::find_iter(&zip.clone(), "QQ") {
            zip[at..at + start.len()].copy_from_slice(start);
        }
        std::fs::write(folder.path("odd.zip"), zip).unwrap();
    };
    patched(b"\x95\\");
    assert_eq!(rows(&folder, "odd.zip").len(), 2);
    patched(b"one");
    grade(&folder, "odd.zip").fails(2, "two files of one name");
}

#[test]
fn no_output_takes_the_place_of_anyone_s_work() {
    let folder = download(&[("ann/m.py", RIGHT.as_bytes()), ("bo.py", RIGHT.as_bytes())]);
    folder.write("notes/bo.py.txt", "My own remarks");
    std::os::unix::fs::symlink("class/ann", folder.path("link")).unwrap();
    for (args, reason) in [
        ("--csv class/bo.py class/ann", "minehint did not write it"),
        ("--gradescope class/bo.py class/ann", "minehint did not write it"),
        ("class --csv class/ann/m.py", "would be written into"),
        ("class --csv link/new.csv", "would be written into"),
        ("class --feedback class/ann", "would be written into"),
        ("class --feedback new --csv new/../new/ann.txt", "would be written over"),
        ("class --feedback notes", "minehint did not write it"),
    ] {
        grade(&folder, args).fails(2, reason);
    }
    assert_eq!(folder.names(), ["class", "class.zip", "link", "notes"]);
    for _ in 0..2 {
        grade(&folder, "class --csv class/marks.csv --feedback class/reports").succeeds();
    }
}
