//! Whatever the judge says of squares is true, whatever else the program prints.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

const DEBUG: [&str; 10] = [
    "",
    "",
    "{r} {c}\n",
    "{r}\n",
    "{r}{c}\n",
    "n={r}\n",
    "Size: ",
    "-----\n",
    "reading field {r}\n",
    "[{r}, {c}]\n",
];
const TITLES: [&str; 6] =
    ["Field #{n}:\n", "Field #{n}:\n", "", "{n}\n", "Case {n}\n", "Field #{n}:"];

const EDITS: &[&str] = &["", " ", "\n", "\r\n", "1", "*", "Field #", "\u{1b}", "[", "é"];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn only_wrong_squares_are_marked(
        [before, after] in [select(&DEBUG), select(&DEBUG)],
        title in select(&TITLES),
        period in select(&[0, 0, 2, 7, 23]),
        by_check: bool,
    ) {
        let is_spoiled = |grid: &Grid, r: isize, c: isize| {
            period > 0 && (3 * r + c + grid.rows) % period == 1 && !grid.mine(r, c)
        };
        let program = |input: &[u8]| {
            let answer = |grid: &Grid| {
                let fill = |text: &str| {
                    text.replace("{r}", &grid.rows.to_string())
                        .replace("{c}", &grid.columns.to_string())
                        .replace("{n}", &grid.number.to_string())
                };
                let rows =
                    grid.show(|r, c| (grid.count(r, c) + usize::from(is_spoiled(grid, r, c))) % 9);
                [fill(before), fill(title), rows, fill(after)].concat()
            };
            grids(Format::Uva, input).iter().map(answer).collect::<Vec<_>>().join("\n")
        };
        let input = Judge::new(&Format::Uva.dialect()).cases().nth(1).unwrap().input();
        let report = if by_check { check_text(&input, program(&input)) } else { judge(program) };
        let is_right = period == 0 && [before, title, after] == ["", TITLES[0], ""];
        prop_assert_eq!(report.findings().is_empty(), is_right);
        let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
        for (index, finding) in report.findings().iter().enumerate() {
            let fields = grids(Format::Uva, &finding.example().input);
            let grid = &fields
                [finding.place().filter(|_| !by_check).map_or(0, |place| place.field as usize - 1)];
            let placed = finding
                .place()
                .and_then(|place| place.square)
                .map(|(r, c)| (r as usize - 1, c as usize - 1));
            let from_zero = |number: &serde_json::Value| number.as_u64().unwrap() as usize - 1;
            let listed = json["findings"][index]["wrong_squares"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|_| finding.place().is_some())
                .map(|square| (from_zero(&square["row"]), from_zero(&square["column"])));
            prop_assert!(
                placed
                    .into_iter()
                    .chain(listed)
                    .all(|(r, c)| is_spoiled(grid, r as isize, c as isize)),
                "{}",
                report
            );
        }
        let of_text =
            ["stray-text", "no-title", "wrong-title", "no-final-newline", "no-blank-between"];
        prop_assert!(report.causes().all(|cause| of_text.contains(&cause)), "{}", report);
    }

    #[test]
    fn any_damage_to_lines_is_reported_within_the_budget(
        format in select(Format::ALL),
        damage in prop::collection::vec((1..6_usize, 0..9_usize), 1..3),
        end in select(&[SUCCESS, SUCCESS, End::Exit(1), End::Signal(11)]),
    ) {
        let dialect = Dialect::builder(format).max_side(12).build().unwrap();
        let mut is_ever_wrong = false;
        let mut program = |input: &[u8]| {
            let mut answer = Vec::new();
            let _ = Reader::with_dialect(input, &format.dialect()).annotate(&mut answer);
            let mut text = String::from_utf8(answer.clone()).unwrap();
            for &(period, kind) in &damage {
                let spoil = |(at, line): (usize, &str)| match kind {
                    _ if (at + 1) % period > 0 => format!("{line}\n"),
                    0 => String::new(),
                    1 => line.into(),
                    2 => format!("{line}\n{line}\n"),
                    3 => format!("{line}{line}\n"),
                    4 => format!("{}\n", line.get(1..).unwrap_or("")),
                    5 => format!("[{line}]\n"),
                    6 => format!("{}\n", line.replace('1', "é")),
                    7 => format!("{line}\n\n"),
                    _ => format!("{}\n", line.chars().rev().collect::<String>()),
                };
                text = text.lines().enumerate().map(spoil).collect();
            }
            let squeezed = |text: &[u8]| {
                text.iter().filter(|byte| !byte.is_ascii_whitespace()).copied().collect::<Vec<_>>()
            };
            is_ever_wrong |= squeezed(text.as_bytes()) != squeezed(&answer);
            let _ = check(&mut Reader::with_dialect(input, &format.dialect()), text.as_bytes())
                .map(|report| report.to_string());
            Run::new(text, end)
        };
        let Ok(report) = Judge::new(&dialect).run(&mut program);
        let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
        prop_assert!(json["runs"].as_u64() <= Some(120), "{}", report);
        prop_assert!(
            report.verdict() != Verdict::Accepted || (!is_ever_wrong && end == SUCCESS)
        );
    }

    #[test]
    fn check_invents_no_cause_on_a_small_field(seed: u64, bug in 0..3) {
        let mut input = Vec::new();
        minehint::Generator::with_dialect(&Format::Uva.dialect(), seed)
            .rows(2..=8)
            .columns(2..=8)
            .density(0.3)
            .write(&mut input)
            .unwrap();
        let is_seen = |grid: &Grid, y, x| {
            [y > 0 && x > 0, y < grid.rows - 1 && x < grid.columns - 1, y > 0][bug as usize]
        };
        let output = uva(&input, |grid| {
            grid.show(|r, c| Grid::sum(r, c, |y, x| is_seen(grid, y, x) && grid.mine(y, x)))
        });
        let report = check_text(&input, &output);
        prop_assert!(report.causes().all(|cause| cause == "edge-ignored"), "{}", report);
        prop_assert_eq!(report.verdict() == Verdict::Accepted, output == right(&input));
    }

    #[test]
    fn any_output_gets_the_verdict_of_a_plain_comparison(
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, select(EDITS)), 0..4),
    ) {
        let input = b"2 3\n*..\n...\n1 1\n.\n4 4\n*...\n....\n.*..\n....\n0 0\n";
        let (expected, mut output) = (right(input), right(input).into_bytes());
        for (at, removed, inserted) in edits {
            let at = at.index(output.len());
            output.splice(at..output.len().min(at + removed), inserted.bytes());
        }
        let text = String::from_utf8_lossy(&output).replace("\r\n", "\n");
        let squeezed = |text: &str| text.split_ascii_whitespace().collect::<String>();
        let verdict = match () {
            () if text == expected => Verdict::Accepted,
            () if squeezed(&text) == squeezed(&expected) => Verdict::PresentationError,
            () => Verdict::WrongAnswer,
        };
        let report = check_text(input, &output);
        prop_assert_eq!(report.verdict(), verdict, "{:?}\n{}", text, report);
        prop_assert!(!(report.to_string() + &report.to_json()).contains('\x1b'));
    }
}

#[test]
fn only_a_scanner_with_nothing_left_has_run_out_of_input() {
    for (class, is_input) in [("Scanner", true), ("LinkedList", false)] {
        let errors = format!(
            "Exception in thread \"main\" java.util.NoSuchElementException\n\tat \
             java.base/java.util.{class}.next({class}.java:9)\n"
        );
        let report =
            judge_runs(&Format::Uva.dialect(), |_| Run::new("", End::Exit(1)).errors(&*errors));
        assert_eq!(report.to_string().contains("more input than there is"), is_input, "{report}");
    }
}

#[test]
fn a_crash_is_placed_in_the_program_s_own_file() {
    for (errors, reason, line) in [
        (
            "Exception in thread \"main\" java.lang.NumberFormatException: x\n\tat \
             java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat Main.main(Main.java:9)\n",
            "NumberFormatException: x",
            9,
        ),
        (
            "/tmp/a.js:4\n  g[a][b]\n      ^\n\nTypeError: no\n    at f (/tmp/a.js:4:7)\n    at \
             Module._compile (node:internal/modules/cjs/loader:1521:14)\n",
            "TypeError: no",
            4,
        ),
        (
            "\nthread 'main' (7) panicked at a.rs:12:5:\nindex out of bounds: the len is 3\n",
            "index out of bounds: the len is 3",
            12,
        ),
        (
            "==1==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7\n    #0 0x7f in \
             __interceptor_scanf ../../src/libsanitizer/a.cpp:3\n    #1 0x55 in main a.c:6\n",
            "stack-buffer-overflow",
            6,
        ),
        (
            "a.cpp:8:30: runtime error: index -1 out of bounds for type 'char [9]'\n",
            "index -1 out of bounds for type 'char [9]'",
            8,
        ),
        (
            "Traceback (most recent call last):\n  File \"/usr/src/my a.py\", line 20, in \
             main\n  File \"/usr/src/my a.py\", line 6, in _count\n  File \
             \"/usr/lib/python3/random.py\", line 1, in f\nKeyError: 1\n",
            "line 6 of my a.py with KeyError: 1",
            6,
        ),
        ("Runtime error 216 at $0401\n  $0401  main,  line 14 of a.pp\n", "Runtime error 216", 14),
    ] {
        let report =
            judge_runs(&Format::Uva.dialect(), |_| Run::new("", End::Exit(1)).errors(errors));
        let finding = &report.findings()[0];
        assert!(finding.message().contains(reason), "{report}");
        assert_eq!(finding.source_line().map(|(_, line)| line), Some(line), "{report}");
    }
}
