//! Each built-in format is judged by its own rules.

use super::*;
use minehint::{BlankLines, Writer};

#[test]
fn every_format_is_judged_by_its_own_rules() {
    let small = |side| {
        Dialect::builder(Format::Uva)
            .max_side(side)
            .title("{}")
            .blank_lines(BlankLines::After)
            .build()
            .unwrap()
    };
    let odd = Dialect::builder(Format::Grid)
        .mine('X')
        .zero(' ')
        .answer_spaced(true)
        .title("Tablero {} de 9")
        .build()
        .unwrap();
    for dialect in Format::ALL.iter().map(|format| format.dialect()).chain([
        small(1),
        small(3),
        small(12),
        odd,
    ]) {
        let with = |damage: &dyn Fn(String) -> String| {
            judge_runs(&dialect, |input| {
                let mut writer = Writer::answers_in(Vec::new(), &dialect);
                Reader::with_dialect(input, &dialect)
                    .map_while(Result::ok)
                    .for_each(|field| writer.write(&field).unwrap());
                Run::new(damage(String::from_utf8(writer.finish().unwrap()).unwrap()), SUCCESS)
            })
        };
        assert_eq!(
            with(&|answer| answer.replace('\n', "\r\n")).verdict(),
            Verdict::Accepted,
            "{dialect:?}"
        );
        let is_lenient = [Format::Baekjoon, Format::Atcoder, Format::Noip]
            .map(Format::dialect)
            .contains(&dialect);
        let has_long_rows = dialect != small(1) && dialect != small(3);
        for (damage, cause) in [("\n", "blank-after-last"), (" ", "trailing-space")] {
            let report = with(&|answer| {
                if damage == " " { answer.replace('\n', " \n") } else { answer + damage }
            });
            assert_eq!(
                report.verdict(),
                if is_lenient { Verdict::Accepted } else { Verdict::PresentationError }
            );
            // Where a title is a number and a row is one digit, no line can be told from another.
            let is_named = !is_lenient && has_long_rows;
            assert!(causes(&report) == [cause] || !is_named, "{dialect:?}\n{report}");
            assert_eq!(report.to_json().contains("ignores that"), is_lenient);
        }
        if has_long_rows {
            let report = with(&|answer| {
                format!(
                    "Size?{}{answer}",
                    if dialect.title(1) == Some("1".into()) { "\n" } else { " " }
                )
            });
            assert_eq!(causes(&report), ["stray-text"], "{dialect:?}\n{report}");
        }
    }
}

#[test]
fn noip_notes_a_program_that_fails_on_crlf() {
    let report = judge_runs(&Format::Noip.dialect(), |input| {
        let answer: String = grids(Format::Noip, input)
            .iter()
            .filter(|_| !input.contains(&b'\r'))
            .map(Grid::right)
            .collect();
        Run::new(answer, SUCCESS)
    });
    assert!(
        report.verdict() == Verdict::Accepted && report.to_string().contains("CRLF"),
        "{report}"
    );
}
