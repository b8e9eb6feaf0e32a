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
fn an_answer_comes_before_the_next_read_however_the_input_is_cut() {
    /// Gives a few bytes at a time, and fails where a pipe would make its reader wait.
    struct Pipe<'a>(&'a [u8], u64);
    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            match self.0 {
                [] => Err(std::io::ErrorKind::WouldBlock.into()),
                _ => (&mut self.0).take(self.1).read(buffer),
            }
        }
    }
    for (text, answer) in [("1 1\n*\n", "Field #1:\n*\n"), (".\n\n", "0\n")] {
        let marked = format!("\u{feff}{text}");
        for input in [text.into(), utf16(text), marked.into_bytes()] {
            for piece in 1..=4 {
                let mut written = Vec::new();
                minehint::annotate(Pipe(&input, piece), &mut written).unwrap_err();
                assert_eq!(written, answer.as_bytes(), "{input:?} in pieces of {piece}");
            }
        }
    }
}

#[test]
fn one_end_of_file_is_enough_as_at_a_terminal() {
    struct Terminal(Vec<&'static [u8]>);
    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.pop().expect("this read would wait").read(buffer)
        }
    }
    let mut written = Vec::new();
    minehint::annotate(Terminal(vec![b"", b".\n"]), &mut written).unwrap();
    assert_eq!(written, b"0\n");
    assert_eq!(minehint::Puzzles::new(Terminal(vec![b"", b"?\n"])).flatten().count(), 1);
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
    minehint(&[], "\u{feff}1 1\n*\n0 0\n".repeat(2)).fails(0, "from line 4 on");
}

#[test]
fn zeros_and_ones_get_the_format_file_that_reads_them() {
    let folder = Folder::new();
    for (input, answer) in [
        ("010\n000\n001\n", "1*1\n122\n01*\n"),
        ("100000000\n000100000\n", "*11110000\n111*10000\n"),
        ("101\n010\n", "*3*\n2*2\n"),
        ("0,1,0\r\n0,0,0\r\n", "1*1\n111\n"),
        ("1 1\n0 1\n0 0\n", "**\n3*\n11\n"),
        ("2 2\n0 1\n0 0\n", "Field #1:\n1*\n11\n"),
        ("2\n0 0\n0 1\n", "1 1\n1 *\n"),
    ] {
        let refusal = minehint(&[], input);
        let keys = refusal.stderr.split_once("with the lines ").expect(input).1;
        let file = folder.write("f.toml", &keys.replace(", ", "\n").replace(" and ", "\n"));
        refusal.fails(1, "error: this looks like a field of 0 and 1");
        assert_eq!(minehint(&["-f", &file], input).succeeds(), answer);
    }
}

#[test]
fn coordinates_are_named() {
    for input in
        ["2 3 1\n1 2\n", "3 3\n2\n1 1\n2 3\n0 0\n", "4\r\n2\r\n0,1\r\n2,3", "3 2\n(1, 1)\n(2, 2)"]
    {
        minehint(&[], input).fails(1, "mines given as coordinates");
    }
}

#[test]
fn sizes_without_rows_are_taken_for_no_other_shape() {
    for input in ["1 1\n0 0\n", "1\n1\n", "2\n3 3\n", "100000000\n", "010\n000\n0x1\n"] {
        let refusal = minehint(&[], input);
        assert!(
            refusal.status == 1 && !refusal.stderr.contains("error: this looks"),
            "{refusal:?}"
        );
        assert!(!refusal.stderr.contains("the letter"), "{refusal:?}");
    }
}

#[test]
fn text_after_a_terminator_with_no_field_gets_a_note() {
    for input in ["0 0\n0 1\n", "0,0\n1,1\n"] {
        assert_eq!(minehint(&[], input).fails(0, "no field stands before '0 0'"), "");
    }
    assert_eq!(minehint(&[], "0 0\n\n").stderr, "");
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
