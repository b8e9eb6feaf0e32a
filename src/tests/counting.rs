//! Tidy input gives what the oracle gives.

use proptest::prelude::*;

use super::*;
use crate::{Counter, Generator};

fn random_mines(rows: usize, columns: usize) -> Mines {
    let generator = Generator::with_dialect(&Format::Uva.dialect(), (rows * 1000 + columns) as u64)
        .density(0.4);
    let field = generator.rows(rows..=rows).columns(columns..=columns).fields().unwrap().next();
    to_mines(&field.unwrap())
}

/// Shapes whose width or length lies on each vector boundary, or one or two to either side.
fn boundary_shapes() -> impl Iterator<Item = (usize, usize)> {
    let near = [1, 8, 16, 32, 64, 96, 128, 192]
        .into_iter()
        .flat_map(|edge: usize| edge.saturating_sub(2).max(1)..=edge + 2);
    near.flat_map(|size| [(1, size), (2, size), (5, size), (size, 1), (size, 3)])
}

fn check_counter(counters: &mut [Counter], mines: &Mines) {
    let columns = mines[0].len();
    let flat = mines.concat();
    let hint = |index| oracle::hint(mines, index / columns, index % columns);
    let expected: Vec<u8> = (0..flat.len()).map(|index| hint(index).unwrap_or(9)).collect();
    for counter in counters {
        let mut hints = vec![0xAA; flat.len()];
        counter.count(&flat, columns, &mut hints).unwrap();
        assert!(hints == expected, "{} by {columns}", mines.len());
    }
}

fn counters() -> Vec<Counter> {
    levels().into_iter().map(Counter::with_level).collect()
}

fn check_text(format: Format, fields: &[Mines]) {
    let input = oracle::input(format.name(), fields);
    assert_eq!(answer(input, Some(format)), oracle::answer(format.name(), fields));
}

#[test]
fn statement_cases() {
    assert_eq!(check_cases("statement"), 11);
}

#[test]
fn one_counter_does_every_boundary_and_band() {
    let banded = [(655, 100), (656, 100), (1400, 100), (140_000, 1), (33, 4096), (9, 40_000)];
    let mut counters = counters();
    for (rows, columns) in boundary_shapes().chain(banded) {
        check_counter(&mut counters, &random_mines(rows, columns));
    }
}

#[test]
fn text_at_every_boundary() {
    let fields: Vec<_> = boundary_shapes().map(|(r, c)| random_mines(r, c)).collect();
    check_text(Format::Uva, &fields);
    check_text(Format::Grid, &fields);
    for side in (1..=9).chain(15..=17).chain(31..=33).chain(63..=65) {
        check_text(Format::Codingame, &[random_mines(side, side)]);
        check_text(Format::Exercism, &[random_mines(side, side)]);
    }
}

#[test]
fn titles_count_past_each_power_of_ten() {
    check_text(Format::Uva, &vec![vec![vec![true]]; 1001]);
}

#[test]
fn a_field_too_large_to_hold_back_streams() {
    let fields = [random_mines(2, 2), random_mines(5000, 1000), random_mines(3, 3)];
    let mut output = Vec::new();
    crate::annotate(oracle::input("uva", &fields).as_bytes(), &mut output).unwrap();
    assert!(output == oracle::answer("uva", &fields).as_bytes());
}

#[test]
fn exercism_may_lack_rows_or_columns() {
    for input in ["", "\n", "\n\n", "   \n"] {
        assert_eq!(answer(input, Some(Format::Exercism)), input);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn counter_matches_the_oracle(
        mines in (1..40_usize, 1..140_usize).prop_flat_map(|(rows, columns)| any_mines(rows, columns))
    ) {
        check_counter(&mut counters(), &mines);
    }

    #[test]
    fn text_matches_the_oracle((format, fields) in any_fields(40)) {
        check_text(format, &fields);
    }

    #[test]
    fn written_input_matches_the_oracle((format, fields) in any_fields(12)) {
        let mut writer = Writer::fields_in(Vec::new(), &format.dialect());
        fields.iter().for_each(|mines| writer.write(&to_field(mines)).unwrap());
        prop_assert_eq!(
            writer.finish().unwrap(),
            oracle::input(format.name(), &fields).into_bytes()
        );
    }

    #[test]
    fn parts_add_up_to_the_fields((format, fields) in any_fields(12), max in 0..60_usize) {
        for reader in
            readers(oracle::input(format.name(), &fields).as_bytes(), Some(format.dialect()))
        {
            let mut whole = Vec::new();
            let mut open = Mines::new();
            for part in reader.parts(max).map(Result::unwrap) {
                let ends_field = part.ends_field();
                let rows = part.into_field();
                prop_assert!(
                    rows.rows() == 1 || (1..=max).contains(&(rows.rows() * rows.columns()))
                );
                open.extend(to_mines(&rows));
                if ends_field {
                    whole.push(std::mem::take(&mut open));
                }
            }
            prop_assert_eq!(&whole, &fields);
        }
    }
}
