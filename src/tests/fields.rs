//! An input has as many fields as its format says, or is refused.

use super::refusing::refusal;
use super::strict::departures;
use super::untidy::Habits;
use super::*;
use crate::ErrorKind::*;
use crate::Fields::*;
use crate::Format::*;
use crate::Generator;

fn course(base: Format, amount: Fields) -> Dialect {
    Dialect::builder(base).fields(amount).build().unwrap()
}

/// The fields with nothing around them.
fn bare(base: Format, fields: &[Mines]) -> String {
    let input = oracle::input(base.name(), fields);
    input.strip_suffix("0 0\n").unwrap_or(&input).into()
}

fn expected(base: Format, fields: &[Mines]) -> String {
    if base.dialect().has_many_fields() {
        return oracle::answer(base.name(), fields);
    }
    fields.chunks(1).map(|field| oracle::answer(base.name(), field)).collect()
}

#[test]
fn each_base_takes_a_value_or_names_the_key() {
    for (&base, amount) in Format::ALL.iter().flat_map(|base| AMOUNTS.map(|amount| (base, amount)))
    {
        match Dialect::builder(base).fields(amount).build() {
            Ok(_) => assert!(suits(base, amount)),
            Err(error) => assert!(!suits(base, amount) && error.message().contains("`fields`")),
        }
    }
    assert_eq!(course(Uva, UntilZeros), Uva.dialect());
    assert_eq!(course(Grid, UntilEnd), Grid.dialect());
}

#[test]
fn faults_have_their_place() {
    let huge = "18446744073709551614\n1 1\n*\n";
    for (base, amount, input, kind, place, says) in [
        (Uva, Counted, "2\n1 1\n*\n", FieldCount, (3, 2), "after 1 field where the count says 2"),
        (Uva, Counted, "1\n", FieldCount, (1, 2), "after 0 fields"),
        (Uva, Counted, huge, FieldCount, (3, 2), "says 18446744073709551614"),
        (Uva, Counted, "99999999999999999999\n", TooLarge, (1, 1), "64 bits"),
        (Uva, Counted, "-1\n1 1\n*\n", FieldCount, (1, 1), "negative"),
        (Uva, Counted, "1 1\n*\n", FieldCount, (1, 1), "count of fields, found a size"),
        (Uva, Counted, "1 1 *\n", FieldCount, (1, 1), "found a size"),
        (Uva, Counted, "one\n", FieldCount, (1, 1), "found 'o'"),
        (Uva, Counted, "1.5\n", FieldCount, (1, 2), "after the count"),
        (Uva, Counted, "0\n1 1\n*\n", FieldCount, (2, 1), "the count says 0 fields"),
        (Uva, Counted, "0\n*\n", FieldCount, (2, 1), "the count says 0 fields"),
        (Uva, Counted, "1\n1 1 * 1 1 .\n", FieldCount, (2, 7), "the count says 1 field"),
        (Uva, Counted, "1\n1 1\n*\n\nbye\n", FieldCount, (5, 1), "found 'b'"),
        (Uva, Counted, "1\n1 1\n*\n0 0\n", FieldCount, (4, 1), "remove this line"),
        (Uva, Counted, "2\n1 1\n*\n0 0\n", BadSize, (4, 1), "no '0 0' ends the input"),
        (Uva, Counted, "1\n1 1\n*\n*\n", ExtraRow, (4, 1), "more than 1 row"),
        (Uva, UntilEnd, "1 1\n*\n0 0\n", BadSize, (3, 1), "no '0 0' ends the input"),
        (Uva, One, "1 1\n*\n0 0\n", ExtraRow, (3, 1), "in this format, an input holds one"),
        (Codingame, Counted, "1\nb\n", BadSize, (2, 1), "the count of fields comes first"),
        (CodingameReverse, UntilEnd, "1\n1\nx\n1\nx\n", BadSize, (5, 1), "expected a size line"),
        (Grid, Counted, "*.\n", FieldCount, (1, 1), "found '*'"),
        (Grid, One, "*\n\n.\n", ExtraRow, (3, 1), "one field"),
    ] {
        let found = refusal(input.as_bytes(), Some(course(base, amount)));
        assert!((found.0, found.1) == (kind, place) && found.2.contains(says), "{found:?}");
    }
}

#[test]
fn no_count_is_no_input() {
    let spaces = Dialect::builder(Grid).safe(' ').fields(Counted).build().unwrap();
    for dialect in [course(Uva, Counted), course(Uva, UntilEnd), spaces] {
        assert_eq!(run_in(b"\n", Some(&dialect)).1.unwrap().kind(), Empty);
    }
}

#[test]
fn an_untidy_count_is_read_and_listed() {
    for (base, input, departure) in [
        (Uva, "01\n1 1\n*\n", "line 1, column 1: the count of fields has a leading zero"),
        (Uva, "Input\n1\n1 1\n*\n", "line 1, column 1: a title line"),
        (Uva, "1\n\n1 1\n*\n", "line 2, column 1: a blank line"),
        (Grid, "1 \n*\n", "line 1, column 2: white space"),
    ] {
        let found = departures(input.as_bytes(), Some(course(base, Counted)));
        assert!(found.len() == 1 && found[0].starts_with(departure), "{found:?}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_way_of_saving_gives_the_answer(
        (base, amount, fields) in any_course(9),
        tape in Habits::any(),
    ) {
        let input = framed(amount, fields.len(), &bare(base, &fields));
        let lines: Vec<_> = input.lines().map(String::from).collect();
        let (answer, error) = run_in(&Habits::new(tape).save(&lines), Some(&course(base, amount)));
        prop_assert!(error.is_none(), "{error:?}");
        prop_assert_eq!(answer, expected(base, &fields));
    }

    #[test]
    fn a_wrong_count_is_refused_after_the_whole_fields(
        (base, _, fields) in any_course(9),
        count in 0..6_usize,
    ) {
        prop_assume!(suits(base, Counted) && count != fields.len());
        let input = framed(Counted, count, &bare(base, &fields));
        let (answer, error) = run_in(input.as_bytes(), Some(&course(base, Counted)));
        let whole = &fields[..count.min(fields.len())];
        prop_assert_eq!(answer, expected(base, whole));

        let last_line = 1 + bare(base, whole).lines().count();
        let gap = usize::from(base == Grid && count > 0);
        let line = if count < fields.len() { last_line + gap + 1 } else { last_line };
        let found = error.map(|error| (error.kind(), error.position().unwrap().line()));
        prop_assert_eq!(found, Some((FieldCount, line as u64)));
    }

    #[test]
    fn a_seed_gives_the_same_fields_in_a_valid_input(
        (base, amount, fields) in any_course(1),
        seed: u64,
    ) {
        let dialect = course(base, amount);
        let count = fields.len();
        let generator = Generator::with_dialect(&dialect, seed).count(count as u64);
        let mut input = Vec::new();
        generator.write(&mut input).unwrap();
        prop_assert_eq!(departures(&input, Some(dialect.clone())), [""; 0]);

        let usual = Generator::with_dialect(&base.dialect(), seed).fields().unwrap().next();
        let made: Vec<_> = generator.fields().unwrap().collect();
        prop_assert!(count == 0 || made.first() == usual.as_ref());
        let made: Vec<_> = made.iter().map(to_mines).collect();
        prop_assert_eq!(input, framed(amount, count, &bare(base, &made)).into_bytes());
    }
}
