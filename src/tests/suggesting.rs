//! Another format is suggested only if the input can be read in it.

use proptest::sample::Index;

use super::*;
use crate::Format::*;

fn suggestion(input: impl Read, format: Format) -> Option<Format> {
    Reader::with_dialect(input, &format.dialect()).annotate(io::sink()).unwrap_err().likely_format()
}

#[test]
fn the_whole_input_decides() {
    for (input, format, likely) in [
        ("2\nb o\no o\n", Uva, Some(Codingame)),
        ("2\nb o\no\n", Uva, None),
        ("2\n1\nx.\n", Codingame, Some(CodingameReverse)),
        ("2\n1\n", Codingame, None),
        ("2\n1\n*.\n", Codingame, None),
        ("1 2\n#.\n", Uva, Some(Atcoder)),
        ("1 2\n#.\n1 1\n#\n", Uva, None),
        ("1 1\n.\n1 1\n*\n0 0\n", Atcoder, Some(Uva)),
        ("*.\n.\n", Uva, None),
        ("0 0\n", Atcoder, Some(Uva)),
        ("\n\n", Uva, None),
    ] {
        assert_eq!(suggestion(input.as_bytes(), format), likely, "{input:?}");
        let reader = || Reader::with_dialect(input.as_bytes(), &format.dialect());
        assert_eq!(reader().validate().last().unwrap().likely_format(), likely);
        assert_eq!(reader().find_map(Result::err).unwrap().likely_format(), likely);
    }
}

#[test]
fn a_long_input_is_read_to_its_end_or_gets_no_suggestion() {
    let long = "*..*\n".repeat(200_000);
    assert_eq!(suggestion(long.as_bytes(), Uva), Some(Grid));
    assert_eq!(suggestion(format!("{long}*\n").as_bytes(), Uva), None);
    assert_eq!(suggestion(long.repeat(5).as_bytes(), Uva), None);
}

#[test]
fn a_refusal_does_not_wait_for_more_input() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would wait");
        }
    }
    assert_eq!(suggestion(b"2 2\n#.\n".chain(Silent), Uva), None);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_format_is_suggested_just_if_one_reads_the_input(
        (format, fields) in any_fields(5),
        wanted in select(Format::ALL),
        edit in prop::option::of((any::<Index>(), select(&b"\n*x#1 "[..]))),
    ) {
        let mut input = oracle::input(format.name(), &fields).into_bytes();
        if let Some((at, byte)) = edit {
            input.insert(at.index(input.len() + 1), byte);
        }
        let refusal = |format: Format| Reader::with_dialect(&input[..], &format.dialect()).find_map(Result::err);
        match refusal(wanted).map(|error| error.likely_format()) {
            Some(Some(likely)) => prop_assert!(refusal(likely).is_none()),
            // Blanks alone are an empty input, and no field of Exercism's.
            Some(None) => prop_assert!(edit.is_some() || input.trim_ascii().is_empty()),
            None => {}
        }
    }
}
