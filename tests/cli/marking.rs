//! A teacher marks, types, and runs the same command again.

use std::fs;

use proptest::prelude::*;

use super::classes::{RIGHT, download, grade, rows, untitled, zipped};
use super::*;

#[path = "../../src/tests/seeded.rs"]
mod seeded;

const MOODLE_SHEET: &str = "\
Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 1,Ann,,10.00,-,
Participant 2,Bo,,10.00,-,
";

const WEEK: &str = "class --csv m.csv --feedback rep --gradebook sheet.csv --gradebook-out new.csv";

fn moodle() -> Folder {
    let folder = download(&[
        ("Ann_1_assignsubmission_file/m.py", RIGHT.as_bytes()),
        ("Bo_2_assignsubmission_file/m.py", b"def f(:"),
    ]);
    folder.write("sheet.csv", MOODLE_SHEET);
    folder
}

/// Types into the last row, and saves the file as a spreadsheet does where numbers have commas.
fn type_in(folder: &Folder, cells: &[(&str, &str)]) {
    let text = folder.read("m.csv");
    let delimiter = text.bytes().find(|byte| b",;".contains(byte)).unwrap();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .from_reader(text.as_bytes());
    let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    for &(column, typed) in cells {
        let at = rows[0].iter().position(|heading| heading == column).unwrap();
        rows.last_mut().unwrap()[at] = typed.into();
    }
    let mut writer =
        csv::WriterBuilder::new().delimiter(b';').from_path(folder.path("m.csv")).unwrap();
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
}

#[test]
fn the_teacher_s_mark_and_comment_go_everywhere_and_stay() {
    let folder = moodle();
    let feedback = || folder.read("rep/Bo_2_assignsubmission_file/feedback.txt");
    grade(&folder, WEEK).succeeds();
    assert!(
        folder.read("new.csv").ends_with("Bo,,10.00,-,\n") && feedback().contains("provisional")
    );
    assert_eq!(feedback().matches("could be measured").count(), 1);

    type_in(&folder, &[("mark", "72,5"), ("comment", "- a <b>slip</b>; süß")]);
    for _ in 0..2 {
        assert!(!grade(&folder, WEEK).succeeds().contains("to review"));
        assert!(folder.read("m.csv").contains(r#";"72,5";"'- a <b>slip</b>; süß";"#));
        assert!(
            folder
                .read("new.csv")
                .ends_with("Bo,7.25,10.00,-,&#45; a &#60;b&#62;slip&#60;/b&#62;; süß\n")
        );
        assert!(
            feedback().contains("72.5 of 100, which is 7.25 of 10.00")
                && feedback().contains("   - a <b>")
        );
    }

    folder.write("class/Bo_2_assignsubmission_file/m.py", &untitled());
    for _ in 0..2 {
        assert!(grade(&folder, WEEK).succeeds().contains("Bo_2: the files have changed"));
        assert!(folder.read("new.csv").contains("Bo,7.25"));
    }
    type_in(&folder, &[("files", "")]);
    assert!(!grade(&folder, WEEK).succeeds().contains("to review"));

    fs::remove_dir_all(folder.path("class/Bo_2_assignsubmission_file")).unwrap();
    grade(&folder, WEEK).fails(0, "are kept: Bo_2");
    assert!(folder.read("m.csv").contains("72,5") && folder.read("new.csv").contains("Bo,7.25"));
}

#[test]
fn a_mark_that_is_none_is_refused_before_anything_is_written() {
    let folder = moodle();
    grade(&folder, "class --csv m.csv").succeeds();
    for mark in ["good", "101", "-1", "NaN", "1e1", "85%"] {
        type_in(&folder, &[("mark", mark)]);
        let typed = folder.read("m.csv");
        grade(&folder, WEEK).fails(2, &format!("row 3 of m.csv has the mark '{mark}', for Bo_2"));
        assert_eq!(folder.read("m.csv"), typed);
    }
    type_in(&folder, &[("mark", ""), ("score", "95")]);
    grade(&folder, WEEK).fails(2, "type your own under 'mark'");
    assert_eq!(folder.names(), ["class", "class.zip", "m.csv", "sheet.csv"]);
    grade(&folder, "class --gradebook sheet.csv --gradebook-out m.csv")
        .fails(2, "did not write it");
}

/// Users keep files like this. If this test fails, change the code, not the test.
#[test]
fn version_1_of_the_file_is_taken_with_what_was_added_to_it() {
    let folder = moodle();
    let headings = r#""submission","verdict","score","inside","edges","large","several","layout","causes","student","id","review""#;
    let row = r#""Bo_2","compile-error",0,0,0,0,0,0,"","Bo",2,"nothing could be measured: it does not build""#;
    folder.write("m.csv", &format!("\u{feff}{headings}\n{row}\n"));
    grade(&folder, "class --csv m.csv").succeeds();
    assert!(
        folder
            .read("m.csv")
            .starts_with(&format!("\u{feff}{headings},\"late\",\"mark\",\"comment\","))
    );

    folder.write("m.csv", &format!("tutor,{headings}\nKim,{row},see me\n"));
    grade(&folder, "class --csv m.csv").succeeds();
    assert!(folder.read("m.csv").ends_with(",\"Kim\",\"see me\"\n"));
}

#[test]
fn late_work_and_the_same_code_are_named_and_hold_no_mark() {
    let spaced = RIGHT.replace("\n", "\r\n").replace(", ", ",");
    let folder = download(&[
        ("a_LATE_101_9001_m.py", RIGHT.as_bytes()),
        ("b_102_9002_other.py", spaced.as_bytes()),
    ]);
    grade(&folder, "class --csv m.csv").succeeds();
    let marks = folder.read("m.csv");
    assert!(
        marks.contains(r#"101,"the same code as b_102","yes""#)
            && marks.contains(r#"102,"the same code as a_101","""#),
        "{marks}"
    );
}

#[test]
fn only_what_is_new_is_run() {
    let folder = Folder::new();
    let counts_runs = format!("open({:?}, 'a').write('.')\n{RIGHT}", folder.path("runs"));
    folder.write("class/a.py", &counts_runs);
    let is_run = |options: &[&str]| {
        folder.write("runs", "");
        let mut grade = command(MINEHINT, &["grade", "--no-sandbox", "--runs=0", "class"]);
        grade
            .args(options)
            .current_dir(folder.path(""))
            .env("XDG_CACHE_HOME", folder.path("cache"));
        assert!(finish(grade.spawn().unwrap(), "").succeeds().contains("a.py        accepted"));
        !folder.read("runs").is_empty()
    };
    assert!(is_run(&[]) && !is_run(&[]) && is_run(&["--time-limit=2s"]));
    folder.write("class/b.py", RIGHT);
    assert!(!is_run(&[]));
    for entry in fs::read_dir(folder.path("cache/minehint/results")).unwrap().flatten() {
        let text = fs::read_to_string(entry.path()).unwrap();
        fs::write(entry.path(), text.replace("\"score\":100", "\"score\":10")).unwrap();
    }
    assert!(is_run(&[]));
    folder.write("class/a.py", &format!("{counts_runs}\n"));
    assert!(is_run(&[]));
}

#[test]
fn one_file_describes_the_assignment() {
    let with_files = format!(
        "import sys\nsys.stdin = open('a.in')\nsys.stdout = open('a.out', 'w')\n{}",
        untitled()
    );
    let folder = download(&[("a.py", with_files.as_bytes())]);
    let rules = "base = 'uva'\ninput-file = 'a.in'\noutput-file = 'a.out'\ntime-limit = '2s'\n\
         [marks]\ninside = 40\nedges = 10\nlarge = 0\nseveral = 10\nlayout = 40\n";
    folder.write("a.toml", rules);
    assert_eq!(rows(&folder, "class -f a.toml --feedback rep"), ["a.py | - | - | 80 | -"]);
    let feedback = folder.read("rep/a.py.txt").to_lowercase();
    assert!(feedback.contains("layout  20 of 40") && feedback.contains("the field:"), "{feedback}");
    for word in ["uva", "judge", "seed", "python3"] {
        assert!(!feedback.contains(word), "{feedback}");
    }
    assert!(rows(&folder, "class -f a.toml --output-file b.out")[0].contains("| 0 |"));

    for (old, new, fault) in [
        ("= 40", "= 41", "add up to 102"),
        ("'uva'", "'noip'", "`several` has to be 0"),
        ("'2s'", "'2'", "`time-limit`: expected a time"),
        ("'a.in'", "'../a.in'", "`input-file`: expected a file's name"),
    ] {
        folder.write("a.toml", &rules.replace(old, new));
        grade(&folder, "class -f a.toml").fails(2, fault);
    }
}

#[test]
fn a_zip_at_each_limit_is_judged() {
    let right = ("a.py", RIGHT.as_bytes());
    let names: Vec<_> = (1..5000).map(|number| format!("{number}.txt")).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).chain([right]).collect();
    let far = format!("{}a.py", "d/".repeat(32));
    let deep = (0..2).fold(zipped(&[right]), |inner, _| zipped(&[("in.zip", &inner)]));
    let folder = download(&[
        ("a_1_1_x.zip", &zipped(&many)),
        ("b_2_2_x.zip", &zipped(&[(&far, right.1)])),
        ("c_3_3_x.zip", &deep),
    ]);
    assert!(grade(&folder, "class.zip").succeeds().contains("3 accepted"));
}

proptest! {
    #![proptest_config(seeded::seeded(500))]

    #[test]
    fn each_file_of_a_download_is_in_one_row_or_one_note(
        names in prop::collection::btree_set(
            "(\\.|\\. )?(ann|bo_2|venv)(_(LATE_)?10[12]_900[1-3]_m|_[12]_assignsubmission_file/m|/m|)\\.(py|pdf|md|zip)",
            2..6,
        )
    ) {
        // A file is known by its size.
        let texts: Vec<_> = (1..=names.len()).map(|size| vec![b'x'; size]).collect();
        let files: Vec<_> = names.iter().zip(&texts).map(|(name, text)| (&**name, &text[..])).collect();
        let folder = Folder::new();
        fs::write(folder.path("all.zip"), zipped(&files)).unwrap();
        let notes = std::cell::RefCell::new(String::new());
        let note = |text: &str| *notes.borrow_mut() += &format!("{text},");
        let class = minehint::course::find_submissions(&[folder.path("all.zip").into()], None, &note);
        let items = || class.iter().flatten().flat_map(|submission| &submission.items);
        for (name, text) in files {
            let rows = items().filter(|item| item.size == text.len() as u64).count();
            let mut places = Path::new(name).ancestors();
            let is_noted = places.any(|place| notes.borrow().contains(&format!("all.zip/{},", place.display())));
            prop_assert_eq!(rows + usize::from(is_noted), 1, "{} with {:?}", name, notes);
        }
    }
}
