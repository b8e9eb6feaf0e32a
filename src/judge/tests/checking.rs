//! `check` on outputs that are too long to keep.

use super::*;
use crate::Generator;

fn generated(generator: Generator) -> (Vec<u8>, String) {
    let (mut input, mut answer) = (Vec::new(), Vec::new());
    generator.write(&mut input).unwrap();
    crate::annotate(&input[..], &mut answer).unwrap();
    (input, String::from_utf8(answer).unwrap())
}

fn place(report: &Report) -> (u64, Option<(u64, u64)>, u64) {
    let place = report.findings[0].place.unwrap();
    (place.field, place.square, place.line)
}

#[test]
fn a_fault_is_placed_however_late_it_comes() {
    let (input, answer) =
        generated(Generator::new(Format::Uva, 1).rows(5..=5).columns(6..=6).count(60_000));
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
    let (large, answer) =
        generated(Generator::new(Format::Uva, 1).rows(1500..=1500).columns(999..=999));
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
