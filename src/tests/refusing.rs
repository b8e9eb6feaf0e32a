//! Bad input is refused at the right place, and only whole fields before it are written.

use proptest::prelude::*;
use proptest::sample::Index;

use super::untidy::Habits;
use super::*;
use crate::ErrorKind::{self, *};

/// The error's line and column, and all that it says.
#[track_caller]
pub(super) fn refusal(input: &[u8], dialect: Option<Dialect>) -> (ErrorKind, (u64, u64), String) {
    let error = run_in(input, dialect.as_ref())
        .1
        .unwrap_or_else(|| panic!("accepted {}", input.escape_ascii()));
    let place = error.position().map_or((0, 0), |at| (at.line(), at.column()));
    let likely = error.likely_format().map(|name| format!("looks like {name}"));
    let says = [Some(error.message()), error.help(), likely.as_deref()];
    (error.kind(), place, says.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

#[track_caller]
pub(super) fn check(
    input: &[u8],
    format: Option<Format>,
    kind: ErrorKind,
    place: (u64, u64),
    says: &str,
) {
    let found = refusal(input, format.map(Format::dialect));
    let shown = input.escape_ascii();
    assert_eq!((found.0, found.1), (kind, place), "{shown}: {}", found.2);
    assert!(found.2.contains(says), "{shown}: {}", found.2);
}

#[test]
fn refused_files() {
    for (name, kind, place, says) in [
        ("short-row", RowLength, (3, 5), "4 cells where the size line says 5"),
        ("long-then-short-row", RowLength, (2, 4), "4 cells where the size line says 3"),
        ("size-swapped", RowLength, (2, 4), "rows and columns look swapped"),
        ("next-field-too-early", MissingRow, (4, 1), "field 1 has 2 of its 3 rows"),
        ("cut-off", MissingRow, (5, 4), "the input ends with 0 of field 2's 4 rows"),
        ("extra-row", ExtraRow, (5, 1), "size line belongs: field 1 has more than 3 rows"),
        ("foreign-character", ForeignCharacter, (3, 2), "'x' in column 2; a cell is '*' or '.'"),
        ("half-zero-size", BadSize, (5, 1), "only '0 0' ends the input"),
        ("negative-size", BadSize, (1, 1), "a size cannot be negative"),
        ("too-wide", TooLarge, (1, 1), "the width limit"),
        ("count-of-fields-first", MissingRow, (2, 1), "uva with a count of fields in front"),
        ("answer-as-input", BadSize, (1, 1), "this looks like an answer, not an input"),
        ("atcoder-symbols", ForeignCharacter, (2, 1), "looks like atcoder"),
        ("codingame-zero-for-o", ForeignCharacter, (2, 3), "a zero where the letter 'o' belongs"),
        ("codingame-extra-row", ExtraRow, (5, 1), "more than 3 rows"),
        ("empty", Empty, (0, 0), "the input is empty"),
    ] {
        let input = std::fs::read(case_folder("refused").join(format!("{name}.in"))).unwrap();
        check(&input, None, kind, place, says);
    }
}

#[test]
fn a_field_with_a_row_too_many_is_not_written() {
    assert_eq!(run(b"1 1\n*\n1 1\n.\n*\n", None).0, "Field #1:\n*\n");
    assert_eq!(run(b"1\nb\no\n", None).0, "");
}

#[test]
fn damage_at_the_start_is_no_title() {
    check(b"2 2x\n*.\n..\n", None, BadSize, (1, 4), "the end of the size line");
    check(b"2 two\n*.\n..\n", None, BadSize, (1, 3), "the number of columns");
    check(b"2 2 2\n*.\n..\n", None, BadSize, (1, 5), "the end of the size line");
    check(b"x\n*\n.\n", None, BadSize, (1, 1), "found 'x'");
    check(b"*x.\n...\n", None, ForeignCharacter, (1, 2), "found 'x'");
    check(b"one\ntwo\nthree\nfour\n1 1\n*\n", None, BadSize, (4, 1), "three title lines");
    check(b"just words\n", None, BadSize, (1, 1), "expected a size line");
}

#[test]
fn other_formats_and_answers_are_recognised() {
    check(b"1 2\n*?\n", None, ForeignCharacter, (2, 2), "looks like noip");
    check(b" * * \n  *  \n", None, RowLength, (2, 4), "looks like exercism");
    check(b"*.\n..\n", Some(Format::Uva), BadSize, (1, 1), "looks like grid");
    check(b"1 2\n*.\n", Some(Format::Codingame), BadSize, (1, 1), "looks like uva");
    check(b"1\n1 2\n*.\n", Some(Format::Uva), BadSize, (1, 2), "no count of fields");
    check(b"b 1\n1 1\n", None, BadSize, (1, 1), "looks like an answer");
    check(b"110\n*10\n", None, ForeignCharacter, (2, 1), "looks like an answer");
    check(b"2 2\n*1\n11\n", None, ForeignCharacter, (2, 2), "looks like an answer");
}

#[test]
fn limits_and_stray_bytes() {
    check(b"1 16777217\n", None, TooLarge, (1, 1), "16,777,216");
    check(b"9999999999999 16777216\n", None, MissingRow, (1, 23), "0 of field 1's");
    check(b"99999999999999999999 1\n", None, TooLarge, (1, 1), "number of rows");
    check(b"\x7fELF\x02\x01\n", None, Binary, (1, 5), "binary");
    check(b"1\0 \x001\0", None, Binary, (1, 2), "UTF-16 without");
    check(b"1 3\n\x85\n", None, ForeignCharacter, (2, 1), "not UTF-8");
    check(b"2 1\n*\x1a\n.\n", None, ForeignCharacter, (2, 2), "\\u{1a}");
    check(b"\xff\xfe1\0 \x001\0\n\0*\0\n", None, ForeignCharacter, (2, 2), "U+FFFD");
}

#[test]
fn endless_streams_are_refused() {
    for (byte, kind) in [(0, Binary), (b'.', TooLarge), (b' ', TooLarge), (b'\n', TooLarge)] {
        assert_eq!(crate::annotate(io::repeat(byte), io::sink()).unwrap_err().kind(), kind);
    }
}

#[test]
fn excerpts_are_cut_and_escaped() {
    let input = format!("1 999\n{}\x1b[2J{}\n", ".".repeat(500), "*".repeat(500));
    let error = run(input.as_bytes(), None).1.unwrap();
    let (excerpt, mark) = error.excerpt().unwrap();
    assert_eq!(excerpt, format!("[…]{}\\u{{1b}}[2J{}[…]", ".".repeat(44), "*".repeat(11)));
    assert_eq!(&excerpt[mark], "\\u{1b}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn one_damaged_row_is_refused_at_its_line(
        (format, fields) in any_fields(24),
        [field, row, cell] in any::<[Index; 3]>(),
        damage in select(&["", "twice", "x", "7", "é", "\0", "\x1b", "-"]),
        tape in prop::option::of(Habits::any()),
    ) {
        let field = field.index(fields.len());
        let row = row.index(fields[field].len());
        let sized = !matches!(format, Format::Grid | Format::Exercism);
        prop_assume!(damage != "x" || format != Format::CodingameReverse);
        // With no size line the first row sets the width, and an emptied row is a blank line.
        prop_assume!(!matches!(damage, "" | "twice") || sized || row > 0);
        prop_assume!(!damage.is_empty() || fields[field][0].len() > 1);

        let tidy = oracle::input(format.name(), &fields);
        let mut lines: Vec<String> = tidy.lines().map(String::from).collect();
        let before: usize = fields[..field].iter().map(|mines| mines.len() + 1).sum();
        let line =
            before + usize::from(sized) + usize::from(format == Format::CodingameReverse) + row;
        let at = cell.index(fields[field][0].len()) * (1 + usize::from(format.dialect().spaced));
        let twice = lines[line][at..=at].repeat(2);
        lines[line].replace_range(at..=at, if damage == "twice" { &twice } else { damage });

        let input = match tape {
            Some(tape) => Habits::new(tape).save(&lines),
            None => (lines.join("\n") + "\n").into_bytes(),
        };
        let (written, error) = run(&input, Some(format));
        prop_assert_eq!(
            error.and_then(|e| e.position()).map(|at| at.line()),
            Some(line as u64 + 1)
        );
        prop_assert_eq!(written, oracle::answer(format.name(), &fields[..field]));
    }

    #[test]
    fn a_missing_or_extra_row_is_refused((format, fields) in any_fields(9), extra: bool) {
        prop_assume!(!matches!(format, Format::Grid | Format::Exercism));
        let tidy = oracle::input(format.name(), &fields);
        let mut lines: Vec<_> = tidy.lines().collect();
        let rows = fields[0].len();
        let top = 1 + usize::from(format == Format::CodingameReverse);
        let expected = if extra {
            lines.insert(top, lines[top]);
            (ExtraRow, top + rows + 1)
        } else {
            lines.remove(top);
            (MissingRow, lines.len().min(top + rows))
        };
        let (kind, (line, _), _) = refusal(lines.join("\n").as_bytes(), Some(format.dialect()));
        prop_assert_eq!((kind, line as usize), expected);
    }
}
