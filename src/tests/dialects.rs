//! A course's own format is read and written as its description says.

use super::*;
use crate::{BlankLines, DialectBuilder};

fn rows(mines: &Mines, spaced: bool, symbol: impl Fn(usize, usize) -> char) -> String {
    let row = |row: usize| {
        let cells: Vec<_> =
            (0..mines[row].len()).map(|column| symbol(row, column).to_string()).collect();
        cells.join(if spaced { " " } else { "" }) + "\n"
    };
    (0..mines.len()).map(row).collect()
}

const SYMBOLS: &[(char, char)] =
    &[('X', '-'), ('1', '0'), ('x', 'X'), ('.', '*'), ('*', ' '), (';', '_')];

const TITLES: &[&str] =
    &["", "Case {}:", "{}", "Board", "A title of more than thirty-two bytes, 9{}9"];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_dialect_matches_its_description(
        (base, amount, fields) in any_course(20),
        (mine, safe) in select(SYMBOLS),
        (answer_mine, zero) in (select(&['*', '.', '9', 'X', '-']), select(&['0', '-', ' ', '*'])),
        spaced: bool,
        answer_spaced: bool,
        title in select(TITLES),
        blank_lines in select(&[BlankLines::Between, BlankLines::After, BlankLines::None]),
    ) {
        let spaced = spaced && safe != ' ';
        let answer_spaced = answer_spaced && safe != ' ';
        prop_assume!((base, amount, mine) != (Format::Grid, Fields::Counted, '1'));
        let symbols =
            Dialect::builder(base).mine(mine).safe(safe).answer_mine(answer_mine).zero(zero);
        let layout = symbols.spaced(spaced).answer_spaced(answer_spaced).blank_lines(blank_lines);
        let dialect = layout.title(title).fields(amount).build().unwrap();

        let mut input = String::new();
        let mut expected = String::new();
        for (index, mines) in fields.iter().enumerate() {
            input += &oracle::size_line(base.name(), index, mines);
            input +=
                &rows(mines, spaced, |row, column| if mines[row][column] { mine } else { safe });
            expected += if index > 0 && blank_lines == BlankLines::Between { "\n" } else { "" };
            if !title.is_empty() {
                expected += &(title.replace("{}", &(index + 1).to_string()) + "\n");
            }
            expected +=
                &rows(mines, answer_spaced, |row, column| match oracle::hint(mines, row, column) {
                    None => answer_mine,
                    Some(0) => zero,
                    Some(count) => (b'0' + count).into(),
                });
            expected += if blank_lines == BlankLines::After { "\n" } else { "" };
        }
        let input = framed(amount, fields.len(), &input);

        let (answer, error) = run_in(input.as_bytes(), Some(&dialect));
        prop_assert_eq!((answer, error.map(|error| error.to_string())), (expected, None));
        let mut writer = Writer::fields_in(Vec::new(), &dialect);
        fields.iter().for_each(|mines| writer.write(&to_field(mines)).unwrap());
        prop_assert_eq!(writer.finish().unwrap(), input.into_bytes());
    }
}

#[test]
fn numbers_carry_between_digits_of_the_title() {
    let dialect = Dialect::builder(Format::Baekjoon).title("9{}9").build().unwrap();
    let answer = run_in("1 1\n*\n".repeat(100).as_bytes(), Some(&dialect)).0;
    assert!(answer.ends_with("9999\n*\n91009\n*\n"));
}

#[test]
fn a_smaller_limit_is_validated_on_the_fast_path() {
    let dialect = Dialect::builder(Format::Uva).max_side(2).build().unwrap();
    let found = super::strict::departures(b"1 1\n*\n1 3\n...\n0 0\n", Some(dialect));
    assert!(found[0].ends_with("the number of columns is 3; the format allows 1 to 2"));
}

#[test]
fn contradictions_name_their_key() {
    let uva = || Dialect::builder(Format::Uva);
    let cases: [(DialectBuilder, &str); 11] = [
        (uva().mine('.'), "`safe`"),
        (uva().mine('é'), "`mine`"),
        (uva().safe('\x1b'), "`safe`"),
        (uva().mine('1'), "`answer-mine`"),
        (uva().zero('3'), "`zero`"),
        (uva().zero('*'), "`zero`"),
        (uva().safe(' ').spaced(true), "`spaced`"),
        (uva().title("\x1b[2J{}"), "`title`"),
        (uva().title("{} of {}"), "`title`"),
        (uva().max_side(0), "`max-side`"),
        (Dialect::builder(Format::Grid).safe('0').fields(Fields::Counted), "`fields`"),
    ];
    for (builder, key) in cases {
        let error = builder.build().unwrap_err();
        assert!(error.message().contains(key) && !error.message().contains('\x1b'), "{error}");
    }
}
