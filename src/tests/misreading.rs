//! Nearly valid input is read rightly or refused, and never read as another field.

use proptest::sample::Index;

use super::refusing::check;
use super::*;
use crate::ErrorKind::*;

fn case(name: &str, extension: &str) -> Vec<u8> {
    std::fs::read(case_folder("misread").join(format!("{name}.{extension}"))).unwrap()
}

#[test]
fn ordinary_pastes_are_read() {
    for (name, format) in [
        ("one-line-per-field", None),
        ("all-on-one-line", None),
        ("code-fence", None),
        ("code-fence-grid", None),
        ("quoted-cells", None),
        ("cr-cr-lf", None),
        ("two-files-joined", None),
        ("middle-dots", Some(Format::Exercism)),
        ("clash-without-size", Some(Format::Codingame)),
    ] {
        assert_eq!(answer(case(name, "in"), format).as_bytes(), case(name, "out"), "{name}");
    }
    assert_eq!(answer("2 2\n*. ..\n", None), "Field #1:\n*1\n11\n");
    assert_eq!(answer("\"1\",\"2\"\n\"*\",\"*\"\n", None), "Field #1:\n**\n");
    assert_eq!(answer(",*,.\n,.,.\n", None), "*1\n11\n");
    assert_eq!(answer("* *\n* .\n", None), "**\n*3\n");
    assert_eq!(answer("```\n * \n```\n", Some(Format::Exercism)), "1*1\n");
    assert_eq!(answer("2 1 x.", Some(Format::CodingameReverse)), ".1\n");
}

#[test]
fn files_that_would_lose_data_are_refused() {
    for (name, kind, place, says) in [
        ("empty-cells", EmptyCell, (2, 1), "write '.' for a safe square"),
        ("empty-cell-sized", EmptyCell, (2, 3), "a cell is empty"),
        ("empty-cells-tabs", EmptyCell, (1, 2), "write '.' for a safe square"),
        ("spaces-as-squares", EmptyCell, (1, 1), "looks like exercism"),
        ("rows-on-one-line", RowLength, (1, 4), "between all cells of a row, or between none"),
        ("row-with-comment", BadSize, (1, 6), "not skipped as a title"),
        ("row-with-typo", ForeignCharacter, (1, 3), "found 'x'"),
        ("row-with-label", BadSize, (1, 1), "not skipped as a title"),
        ("first-field-damaged", BadSize, (1, 5), "the end of the size line"),
        ("full-width", BadSize, (1, 1), "full-width"),
        ("width-then-height", MissingRow, (2, 1), "looks like codingame-reverse"),
    ] {
        check(&case(name, "in"), None, kind, place, says);
    }
    check(b"   \n***\n   \n", None, EmptyCell, (1, 1), "looks like exercism");
    check(b"* *\n* *\n", None, EmptyCell, (1, 2), "looks like exercism");
    check(b".,,\n,*,\n", None, EmptyCell, (2, 1), "another column");
    check(b"2 1\n* .\n", None, RowLength, (2, 3), "swapped");
    check(b"2 2 *. 1 1 *\n", None, MissingRow, (1, 8), "1 of its 2 rows");
    check(b"Input: 1 2 *.\n0 0\n", None, BadSize, (1, 1), "not skipped as a title");
    check(b"Size 2 2\n*.\n..\n", None, BadSize, (1, 1), "not skipped as a title");
    check(b"b o\no o\n", None, BadSize, (1, 1), "looks like codingame");
    assert_eq!("*,,\n,*,\n,,*".parse::<Field>().unwrap_err().kind(), EmptyCell);
}

#[test]
fn real_titles_are_skipped_above_any_field() {
    let titles = ["Sample input...", "**Input**", "# week 3", "Input…", "sample.in", "Problem B"];
    for title in titles {
        assert_eq!(answer(format!("{title}\n*..\n"), None), "*10\n");
        assert_eq!(answer(format!("{title}\n1 1\n*\n"), None), "Field #1:\n*\n");
        assert_eq!(answer(format!("{title}\n1\nb\n"), None), "b\n");
        assert_eq!(answer(format!("{title}\n1 1\n#\n"), Some(Format::Atcoder)), "#\n");
    }
}

#[test]
fn digits_are_an_answer_only_beside_mines() {
    for input in ["2 3\n010\n000\n", "2 2\n1.\n.3\n", "1 3\n*00\n", "000\n010\n"] {
        let error = crate::annotate(input.as_bytes(), io::sink()).unwrap_err();
        assert!(!format!("{error:?}").contains("an answer"), "{error:?}");
    }
}

#[test]
fn a_field_after_the_terminator_is_pointed_out() {
    let line = |input: &str| {
        let mut reader = Reader::new(input.as_bytes());
        reader.write_answers(&mut io::sink()).unwrap();
        reader.ignored_field(false).map(|at| at.line())
    };
    assert_eq!(line("1 1\n*\n0 0\n\nInput\n1 2\n*.\n"), Some(6));
    assert_eq!(line("1 1\n*\n0 0\nbye\n0 0\n"), None);
}

/// The cells of each line that has any, up to a line of two zeros.
fn cells_by_line(text: &str, format: Format) -> Vec<Vec<bool>> {
    let (mine, safe, _) = oracle::symbols(format.name());
    let is_end =
        |line: &str| line.matches('0').count() > 1 && !line.contains(|c| "123456789*.".contains(c));
    let cells = |line: &str| -> Vec<bool> {
        let cells = line.chars().filter(|&cell| mine.contains(cell) || safe.contains(cell));
        cells.map(|cell| mine.contains(cell)).collect()
    };
    let lines = text.split(['\n', '\r']).take_while(|line| !is_end(line));
    lines.map(cells).filter(|cells| !cells.is_empty()).collect()
}

const EDITS: &[&str] = &[
    "", " ", "\t", ",", "\n", "\r", "\"", "*", ".", "#", "x", "b", "0", "1", "-", "a", " first ",
    "In: ",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn one_edit_is_refused_or_leaves_every_cell_in_its_place(
        (format, fields) in any_fields(4),
        at: Index,
        removed in 0..2_usize,
        inserted in select(EDITS),
        named: bool,
    ) {
        let mut input = oracle::input(format.name(), &fields);
        let at = at.index(input.len());
        input.replace_range(at..at + removed, inserted);
        let mut reader =
            match named || !matches!(format, Format::Uva | Format::Codingame | Format::Grid) {
                true => Reader::with_dialect(input.as_bytes(), &format.dialect()),
                false => Reader::new(input.as_bytes()),
            };
        let (Ok(found), Ok(read)) = (reader.format(), reader.collect::<Result<Vec<_>, _>>()) else {
            return Ok(());
        };
        // A line is one row, or else a whole field.
        let mut lines = cells_by_line(&input, found).into_iter();
        for mines in read.iter().map(to_mines).filter(|mines| !mines.concat().is_empty()) {
            let first = lines.next().unwrap_or_default();
            if first != mines.concat() {
                let rows: Mines =
                    [first].into_iter().chain(lines.by_ref()).take(mines.len()).collect();
                prop_assert_eq!(rows, mines, "{:?}", input);
            }
        }
        prop_assert_eq!(lines.next(), None, "{:?}", input);
    }
}
