//! The strict reading passes what the statement promises, and nothing else.

use proptest::prelude::*;

use super::*;

pub(super) fn departures(input: &[u8], dialect: Option<Dialect>) -> Vec<String> {
    let listed = |reader: Reader<_>| reader.validate().iter().map(Error::to_string).collect();
    let lists: Vec<Vec<String>> = readers(input, dialect).map(listed).collect();
    assert!(lists.iter().all(|list| *list == lists[0]), "{lists:?}");
    lists[0].clone()
}

#[test]
fn each_departure_is_listed_alone_at_its_place() {
    let tall = format!("101 1\n{}0 0\n", "*\n".repeat(101));
    let wide = format!("1 101\n{}\n0 0\n", "*".repeat(101));
    let cases: &[(&[u8], &str)] = &[
        (b"\xef\xbb\xbf0 0\n", "line 1, column 1: the file starts with a byte-order mark"),
        (b"\xfe\xff\x000\0 \x000\0\n", "line 1, column 1: the file is UTF-16"),
        (b"1 1\n*\r\n0 0\r\n", "line 2, column 2: the line ends in CRLF"),
        (b"0 0", "line 1, column 4: the last line has no final newline"),
        (b"0 0\n\x1a", "line 2, column 1: the file is closed by Ctrl-Z"),
        (b"Input\n0 0\n", "line 1, column 1: a title line"),
        (b"1 1\n\n*\n0 0\n", "line 2, column 1: a blank line"),
        (b"0 0\n\n", "line 2, column 1: a blank line"),
        (b"*\n\n\n*\n", "line 3, column 1: a blank line"),
        (b"*\n\n", "line 2, column 1: a blank line"),
        (b"1 1\n* \n0 0\n", "line 2, column 2: white space"),
        (b"1 01\n*\n0 0\n", "line 1, column 1: the size line"),
        (b"1  1\n*\n0 0\n", "line 1, column 1: the size line"),
        (b"1 2\n* .\n0 0\n", "line 2, column 2: the cells are not spaced"),
        (b"2\nbo\no o\n", "line 2, column 2: the cells are not spaced"),
        (b"2\nb\to\no o\n", "line 2, column 2: the cells are not spaced"),
        (b"2\nb O\no o\n", "line 2, column 3: a capital letter"),
        ("1 4\n…*\n0 0\n".as_bytes(), "line 2, column 1: an ellipsis"),
        (b"2 b o o o\n", "line 1, column 2: the whole field stands on one line"),
        (b"1\nb\n", "line 1, column 1: the number of rows is 1; the codingame statement allows 2"),
        (tall.as_bytes(), "line 1, column 1: the number of rows is 101"),
        (wide.as_bytes(), "line 1, column 1: the number of columns is 101"),
        (b"1 1\n*\n", "line 2, column 2: the input ends without the line '0 0'"),
        (b"0 0\nbye\n", "line 2, column 1: there is more after"),
    ];
    for (input, expected) in cases {
        let found = departures(input, None);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{expected}: {found:?}");
    }
}

#[test]
fn an_error_follows_the_departures_before_it() {
    let found = departures(b"2 1 \n*\nx\n", None);
    assert!(found[0].contains("white space") && found[1].contains("found 'x'"), "{found:?}");
    let found = departures(b"1 2\r\n*.\r\n1 1\r\n", None);
    assert!(found[0].contains("CRLF") && found[1].contains("the input ends with"), "{found:?}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn valid_means_spelled_as_the_oracle_spells_it(
        (format, fields) in any_fields(5),
        edit in prop::option::of((any::<prop::sample::Index>(), select(&b" \t\n\r,0"[..]))),
    ) {
        prop_assume!(format.sides().contains(&fields[0].len()) && format != Format::Exercism);
        let mut input = oracle::input(format.name(), &fields).into_bytes();
        if let Some((at, byte)) = edit {
            input.insert(at.index(input.len() + 1), byte);
        }
        let read: Result<Vec<_>, _> = Reader::with_dialect(&input[..], &format.dialect()).collect();
        let tidy = read.is_ok_and(|read| {
            let fields: Vec<_> = read.iter().map(to_mines).collect();
            oracle::input(format.name(), &fields).as_bytes() == input
        });
        prop_assert_eq!(departures(&input, Some(format.dialect())).is_empty(), tidy);
    }
}
