//! `check`, which has one output and no program.

use super::programs::seeing;
use super::*;
use minehint::Generator;
use proptest::prelude::*;
use proptest::sample::select;

fn generated(generator: Generator) -> (Vec<u8>, String) {
    let (mut input, mut answer) = (Vec::new(), Vec::new());
    generator.write(&mut input).unwrap();
    minehint::annotate(&input[..], &mut answer).unwrap();
    (input, String::from_utf8(answer).unwrap())
}

fn place(report: &Report) -> (u64, Option<(u64, u64)>, u64) {
    let place = report.findings()[0].place().unwrap();
    (place.field, place.square, place.line)
}

#[test]
fn a_fault_is_placed_however_late_it_comes() {
    let (input, answer) = generated(
        Generator::with_dialect(&Format::Uva.dialect(), 1).rows(5..=5).columns(6..=6).count(60_000),
    );
    assert_eq!(check_text(&input, answer.replace('\n', "\r\n")).verdict(), Verdict::Accepted);
    assert_eq!(causes(&check_text(&input, answer.clone() + "\n")), ["blank-after-last"]);

    let mut wrong = answer.clone();
    let at = answer.find("#50000:\n").unwrap() + "#50000:\n".len() + 7 + 2;
    wrong.replace_range(at..=at, "9");
    assert_eq!(place(&check_text(&input, &wrong)), (50_000, Some((2, 3)), 7 * 49_999 + 3));
    // The excerpt ends long before this square, and the verdict still counts it.
    let report = check_text(&input, format!("\n{wrong}"));
    assert_eq!(causes(&report), ["blank-before-first", "none"]);
    assert_eq!(place(&report), (50_000, Some((2, 3)), 7 * 49_999 + 4));
}

#[test]
fn a_field_too_large_to_keep_is_still_placed_and_passed() {
    let (large, answer) = generated(
        Generator::with_dialect(&Format::Uva.dialect(), 1).rows(1500..=1500).columns(999..=999),
    );
    let mut wrong = answer.clone();
    let at = "Field #1:\n".len() + 1286 * 1000 + 499;
    wrong.replace_range(at..=at, "9");
    assert_eq!(place(&check_text(&large, wrong)), (1, Some((1287, 500)), 1288));

    let input = [&large[..large.len() - 4], b"1 2\n*.\n0 0\n"].concat();
    let report = check_text(&input, answer + "\nField 2:\n*1\n");
    assert_eq!((causes(&report), place(&report)), (vec!["wrong-title"], (2, None, 1503)));
}

#[test]
fn one_wrong_digit_gets_no_cause() {
    let input = include_bytes!("../../../samples/uva.in");
    let answer = right(input);
    for (at, digit) in
        answer.match_indices(char::is_numeric).filter(|&(at, _)| !answer[..at].ends_with('#'))
    {
        for wrong in ["0", "1", "2"].into_iter().filter(|&wrong| wrong != digit) {
            assert_eq!(
                causes(&check_text(input, [&answer[..at], wrong, &answer[at + 1..]].concat())),
                ["none"]
            );
        }
    }
}

#[test]
fn the_telling_input_has_the_hard_fields() {
    let fields = grids(Format::Uva, &Judge::new(&Format::Uva.dialect()).telling_case().input());
    let has = |test: fn(&Grid) -> bool| fields.iter().any(test);
    assert!(
        has(|grid| grid.right().contains('8'))
            && has(|grid| grid.rows == 1)
            && has(|grid| grid.columns == 1)
    );
    assert!(has(|grid| grid.rows > 9) && has(|grid| grid.columns > 9));
}

#[test]
fn what_is_carried_on_or_swapped_is_named_from_one_output() {
    let input = &Judge::new(&Format::Uva.dialect()).telling_case().input();
    let mut counts = [[0; 20]; 20];
    let never_cleared = uva(input, |grid| {
        grid.show(|r, c| {
            counts[r as usize][c as usize] += grid.count(r, c);
            counts[r as usize][c as usize]
        })
    });
    let running_total = |each_field: bool| {
        let mut total = 0;
        uva(input, |grid| {
            total *= usize::from(!each_field);
            grid.show(|r, c| {
                total += grid.count(r, c);
                total
            })
        })
    };
    let swapped = seeing(input, |grid, y, x| y < grid.columns && x < grid.rows);
    let first_oblong =
        grids(Format::Uva, input).iter().find(|grid| grid.rows != grid.columns).unwrap().number;
    let crashed = right(input).split(&format!("\nField #{first_oblong}:")).next().unwrap().into();
    for (output, cause) in [
        (never_cleared, "stale-field"),
        (running_total(true), "count-not-reset"),
        (running_total(false), "count-not-reset"),
        (swapped, "rows-columns-swapped"),
        (crashed, "rows-columns-swapped"),
    ] {
        let report = check_text(input, output);
        assert_eq!(causes(&report), [cause], "{report}");
    }
}

#[test]
fn a_pasted_crash_is_told_with_its_reason_and_line() {
    let input = &Judge::new(&Format::Uva.dialect()).telling_case().input();
    let first = right(input).split("\nField #2").next().unwrap().to_owned();
    for (trace, reason) in [
        (super::programs::INDEX_ERROR, "IndexError: list index out of range"),
        (
            "\nField #2:\n00Exception in thread \"main\" java.util.InputMismatchException\n\tat \
             java.util.Scanner.next(Scanner.java:939)\n\tat Main.main(Main.java:7)\n",
            "InputMismatchException",
        ),
        (
            "/tmp/a.js:7\n  g[a][b]\n      ^\n\nTypeError: no\n    at f (/tmp/a.js:7:7)\n",
            "TypeError: no",
        ),
    ] {
        let report = check_text(input, format!("{first}{trace}"));
        let [finding] = report.findings() else { panic!("{report}") };
        assert_eq!(finding.verdict(), Verdict::RuntimeError, "{report}");
        assert!(finding.message().contains(reason), "{report}");
        assert_eq!(finding.source_line().map(|(_, line)| line), Some(7), "{report}");
    }
    for output in [&first, &first[..24], &first[..first.len() - 7], &right(input)[..300]] {
        let report = check_text(input, output);
        assert!(report.findings()[0].message().starts_with("The output just stops"), "{report}");
    }
}

/// Each of these took minutes while some search had no bound.
#[test]
fn a_long_output_of_anything_is_given_up() {
    let input = include_bytes!("../../../samples/uva.in");
    for part in ["\0", "Field 1:", "0 1 2 3\nat\n", "1111\n"] {
        let output = part.repeat(60_000 / part.len());
        assert_eq!(check_text(input, output).verdict(), Verdict::WrongAnswer);
    }
}

#[test]
fn an_output_that_cannot_be_read_is_a_failure_to_read() {
    let folder = tempfile::tempdir().unwrap();
    let only_for_writing = std::fs::File::create(folder.path().join("output")).unwrap();
    let error = check(&mut Reader::new(&b"1 1\n*\n"[..]), only_for_writing).unwrap_err();
    assert_eq!(error.kind(), minehint::ErrorKind::Read);
}

proptest! {
    #![proptest_config(seeded(5000))]

    /// A few squares fit many causes by chance, above all when a prompt hides the first row.
    #[test]
    fn a_small_field_gets_no_cause_that_was_not_put_in(
        (rows, columns, mines) in (1..=4_usize, 1..=4_usize, any::<u16>()),
        prompt in select(&["", "Size: ", "Enter the size"]),
        mine in select(&["*", "*", "-1", "X"]),
        (gap, end) in (select(&["", " "]), select(&["", " "])),
        surplus in 0..=1_u32,
    ) {
        let square = |at: usize| if mines >> at & 1 == 1 { '*' } else { '?' };
        let row = |row| (0..columns).map(move |column| square(4 * row + column)).chain(['\n']);
        let input = format!("{rows} {columns}\n{}", (0..rows).flat_map(row).collect::<String>());
        let spell = |hint: char| hint.to_digit(10).map_or(mine.into(), |n| (n + surplus).to_string());
        let line = |row: &str| row.chars().map(spell).collect::<Vec<_>>().join(gap) + end + "\n";
        let answer = grids(Format::Noip, input.as_bytes())[0].right();
        let output = format!("{prompt}{}", answer.lines().map(line).collect::<String>());

        let mut reader = Reader::with_dialect(input.as_bytes(), &Format::Noip.dialect());
        let report = check(&mut reader, output.as_bytes()).unwrap();
        for cause in report.causes() {
            let was_put_in = match cause {
                "stray-text" => !prompt.is_empty(),
                "wrong-mine-symbol" => mine != "*",
                "cell-spacing" => !gap.is_empty(),
                _ => false,
            };
            prop_assert!(was_put_in, "{report}");
        }
    }
}

#[test]
fn rows_that_should_be_alike_are_not_called_shared() {
    let mut input = Reader::with_dialect(&b"4 2\n#.\n.#\n.#\n#.\n"[..], &Format::Atcoder.dialect());
    let report = check(&mut input, &b"#3\n4#\n4#\n#3\n"[..]).unwrap();
    assert_eq!(causes(&report), ["none"], "{report}");
}
