//! Marks, on a solution to which any set of slips can be added.

use proptest::prelude::*;
use proptest::sample::subsequence;

use self::Slip::*;
use super::programs::{Runner, counting};
use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    NoTitle,
    NoGap,
    SpacedSquares,
    DebugLine,
    OtherMine,
    DotForZero,
    FailsAtTheEnd,
    OneDirection,
    CountCapped,
    Wraps,
    IgnoresTheTop,
    PrintsFromRow1,
    PrintsFromColumn1,
    /// Looking around a safe square, and adding around a mine.
    CrashesLooking,
    CrashesAdding,
    CrashesOnTheLastRow,
    SwapsSizes,
    SmallArray,
    LosesRow100,
    StaleBorder,
    OneField,
    RareSize,
    CountsNothing,
}

const SPELLING: [Slip; 7] =
    [NoTitle, NoGap, SpacedSquares, DebugLine, OtherMine, DotForZero, FailsAtTheEnd];

/// Each with the part that pays for it. Slips of one part may cancel, so they count as related.
const COUNTING: [(Slip, &str); 15] = [
    (OneDirection, "inside"),
    (CountCapped, "inside"),
    (Wraps, "edges"),
    (IgnoresTheTop, "edges"),
    (PrintsFromRow1, "edges"),
    (PrintsFromColumn1, "edges"),
    (CrashesLooking, "edges"),
    (CrashesAdding, "edges"),
    (CrashesOnTheLastRow, "edges"),
    (SwapsSizes, "edges"),
    (RareSize, "edges"),
    (SmallArray, "large"),
    (LosesRow100, "large"),
    (StaleBorder, "several"),
    (OneField, "several"),
];

fn run(format: Format, slips: &[Slip], input: &[u8]) -> Run {
    let has = |slip| slips.contains(&slip);
    let (mut text, mut stored) = (String::new(), vec![[false; 101]; 101]);
    let dialect = format.dialect();
    for grid in grids(format, input).iter().take(if has(OneField) { 1 } else { usize::MAX }) {
        let (rows, columns) = (grid.rows, grid.columns);
        text += if grid.number > 1 && !has(NoGap) { "\n" } else { "" };
        text += &if has(DebugLine) { format!("{rows} {columns}\n") } else { String::new() };
        let title = dialect.title(grid.number as u64).filter(|_| !has(NoTitle));
        text.extend(title.map(|title| title + "\n"));
        let squares = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
        squares.for_each(|(r, c)| stored[r as usize][c as usize] = grid.mine(r, c));
        let crashes_at = |r, c| {
            let is_last = c + 1 == columns;
            (has(CrashesLooking) && is_last && !grid.mine(r, c))
                || (has(CrashesAdding) && is_last && grid.mine(r, c))
                || (has(CrashesOnTheLastRow) && r + 1 == rows)
                || (has(SmallArray) && rows.max(columns) > 10)
        };
        let sees = |(r, c), (y, x): (isize, isize)| {
            let x = if has(Wraps) && x < 0 { columns - 1 } else { x };
            let is_blind = (has(OneDirection) && (y, x) == (r + 1, c + 1))
                || (has(IgnoresTheTop) && y == 0)
                || (has(SwapsSizes) && x >= rows)
                || (has(LosesRow100) && y == 99)
                || (has(RareSize) && (rows, columns) == (2, 3))
                || has(CountsNothing);
            let is_stale = has(StaleBorder) && y >= 0 && x >= 0 && stored[y as usize][x as usize];
            !is_blind && (grid.mine(y, x) || is_stale)
        };
        let square = |r, c| match Grid::sum(r, c, |y, x| sees((r, c), (y, x))) {
            _ if grid.mine(r, c) => if has(OtherMine) { "#" } else { "*" }.into(),
            0 if has(DotForZero) => ".".into(),
            count => count.min(if has(CountCapped) { 1 } else { 8 }).to_string(),
        };
        for r in has(PrintsFromRow1).into()..rows {
            if (0..columns).any(|c| crashes_at(r, c)) {
                return Run::new(text, End::Exit(1)).errors(programs::INDEX_ERROR);
            }
            let row: Vec<_> =
                (has(PrintsFromColumn1).into()..columns).map(|c| square(r, c)).collect();
            text += &(row.join(if has(SpacedSquares) { " " } else { "" }) + "\n");
        }
    }
    Run::new(text, End::Exit(has(FailsAtTheEnd).into()))
}

fn marked(format: Format, mut program: impl FnMut(&[u8]) -> Run) -> Report {
    let Ok(report) = Judge::new(&format.dialect()).random_cases(0).with_marks().run(&mut program);
    report
}

fn with(format: Format, slips: &[Slip]) -> Report {
    marked(format, |input| run(format, slips, input))
}

fn score(report: &Report) -> u32 {
    report.marks().unwrap().score()
}

fn lost_parts(report: &Report) -> Vec<&str> {
    let parts = report.marks().unwrap().parts();
    parts.filter(|(_, points, most)| points < most).map(|(name, ..)| name).collect()
}

#[test]
fn right_counts_lose_only_layout() {
    assert_eq!(score(&with(Format::Uva, &[])), 100);
    for slips in SPELLING.chunks(1).chain([&SPELLING[..]]) {
        let report = with(Format::Uva, slips);
        assert!((80..=95).contains(&score(&report)), "{slips:?}\n{report}");
        assert_eq!(lost_parts(&report), ["layout"], "{slips:?}\n{report}");
    }
}

#[test]
fn right_rows_count_in_any_layout() {
    let edits: [fn(&str) -> String; 7] = [
        |row| row.chars().map(String::from).collect::<Vec<_>>().join("\n"),
        |row| row.chars().map(|square| format!("\x1b[31m{square}\x1b[0m")).collect(),
        |row| row.chars().map(|square| format!("|{square}")).collect::<String>() + "|",
        |row| format!("0{row}0"),
        |row| format!("{:?}", row.chars().collect::<Vec<_>>()),
        |row| format!("Row: {row}"),
        |row| row.replace('0', " "),
    ];
    for edit in edits {
        let report =
            marked(Format::Uva, |input| Run::new(programs::each_row(input, edit), SUCCESS));
        assert_eq!(score(&report), 90, "{report}");
    }
}

#[test]
fn a_count_that_is_not_reset_is_paid_for_once() {
    let (_, program) =
        programs::SQUARES.iter().find(|(cause, _)| *cause == "count-not-reset").unwrap();
    let report = marked(Format::Uva, |input| Run::new(program(input), SUCCESS));
    assert_eq!((score(&report), lost_parts(&report)), (80, vec!["inside"]), "{report}");
    assert!(!report.to_string().contains("directions"), "{report}");
}

#[test]
fn a_closing_prompt_is_one_fault() {
    let report = marked(Format::Uva, |input| {
        Run::new(right(input) + "Press Enter", End::Exit(1))
            .errors("EOFError: EOF when reading a line")
    });
    assert_eq!((score(&report), report.findings().len()), (90, 1), "{report}");
}

#[test]
fn long_rows_that_run_together_cost_large_beside_a_fault_of_layout() {
    let report = marked(Format::Uva, |input| {
        let rows =
            programs::each_row(input, |row| row.repeat(if row.len() == 100 { 2 } else { 1 }));
        Run::new(rows + "\n", SUCCESS)
    });
    assert_eq!(lost_parts(&report), ["large", "layout"], "{report}");
}

#[test]
fn the_digit_for_a_format_s_own_zero_is_only_spelling() {
    let course = Dialect::builder(Format::Uva).zero('-').build().unwrap();
    let mut program = |input: &[u8]| run(Format::Uva, &[], input);
    let Ok(report) = Judge::new(&course).random_cases(0).with_marks().run(&mut program);
    assert_eq!((score(&report), lost_parts(&report)), (90, vec!["layout"]), "{report}");
}

#[test]
fn one_slip_costs_its_own_part() {
    for (slip, part) in COUNTING {
        let report = with(Format::Uva, &[slip]);
        assert!((50..=90).contains(&score(&report)), "{slip:?}\n{report}");
        let lost = match slip {
            OneDirection => vec!["inside", "edges", "large", "several"],
            // It never gets to a second field.
            CrashesOnTheLastRow => vec!["edges", "several"],
            _ => vec![part],
        };
        assert_eq!(lost_parts(&report), lost, "{slip:?}\n{report}");
    }
}

#[test]
fn a_rare_fault_is_charged_beside_one_of_layout() {
    assert_eq!(lost_parts(&with(Format::Uva, &[RareSize, NoGap])), ["edges", "layout"]);
}

#[test]
fn rows_in_the_wrong_place_cost_only_the_edges() {
    let shifted: programs::Answerer = |input| {
        uva(input, |grid| {
            let rows = grid
                .right()
                .lines()
                .skip(1)
                .map(|row| format!("{}0\n", &row[1..]))
                .collect::<String>();
            rows + &"0".repeat(grid.field.columns()) + "\n"
        })
    };
    let mirrored: programs::Answerer = |input| {
        uva(input, |grid| {
            let Grid { field, .. } = grid;
            Field::from_fn(field.columns(), field.rows(), |r, c| field[(c, r)]).hints().to_string()
        })
    };
    for program in [shifted, mirrored] {
        let report = marked(Format::Uva, |input| Run::new(program(input), SUCCESS));
        assert_eq!(lost_parts(&report), ["edges"], "{report}");
    }
}

#[test]
fn rows_are_not_looked_for_under_a_later_title() {
    let mut program = |input: &[u8]| run(Format::Uva, &[PrintsFromColumn1], input);
    let Ok(report) = Judge::new(&Format::Uva.dialect()).run(&mut program);
    assert_eq!(report.findings().len(), 1, "{report}");
}

#[test]
fn a_fault_of_layout_is_charged_beside_missing_squares() {
    assert_eq!(lost_parts(&with(Format::Uva, &[PrintsFromRow1, NoGap])), ["edges", "layout"]);
}

#[test]
fn a_program_that_counts_nothing_gets_nothing() {
    let echo: programs::Answerer = |input| uva(input, |grid| grid.field.to_string());
    let titles: programs::Answerer = |input| uva(input, |_| String::new());
    let ones: programs::Answerer = |input| programs::counting(input, |_, _, _| 1);
    let noise: programs::Answerer =
        |input| programs::counting(input, |_, r, c| (r + c) as usize % 3);
    for (program, is_measured) in [(echo, true), (ones, true), (titles, false), (noise, false)] {
        let report = marked(Format::Uva, |input| Run::new(program(input), SUCCESS));
        assert_eq!((score(&report), report.marks().unwrap().is_measured()), (0, is_measured));
    }
    assert_eq!(score(&with(Format::Uva, &[CountsNothing])), 0);
}

#[test]
fn a_part_that_a_format_lacks_is_shared_out() {
    let report = with(Format::Noip, &[]);
    let points: Vec<_> = report.marks().unwrap().parts().map(|(_, points, _)| points).collect();
    assert_eq!(points, [25, 25, 25, 0, 25]);
    let report = with(Format::Noip, &SPELLING);
    assert_eq!(score(&report), 80, "{report}");
    assert_eq!(score(&with(Format::Noip, &[OneDirection])), 88);
}

#[test]
fn the_report_says_where_points_are_lost() {
    let report = with(Format::Uva, &[OneDirection, SmallArray, NoTitle]).to_string();
    let marks = &report[report.find("score:").unwrap()..];
    snapbox::assert_data_eq!(marks, snapbox::file!["snapshots/marks.txt"].raw());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_symbol_for_a_mine_costs_the_same(
        symbol in r"[!-)+-/:-~]|[A-Za-z]{2,5}|-[1-9]|9{1,2}|[\[(<][*Xx ][\])>]|[\u{1F300}-\u{1F5FF}]\u{FE0F}?|[à-ÿ■-◿]",
    ) {
        let report = marked(Format::Uva, |input| {
            Run::new(programs::each_row(input, |row| row.replace('*', &symbol)), SUCCESS)
        });
        prop_assert_eq!((score(&report), report.findings().len()), (90, 1), "{}", report);
    }

    #[test]
    fn an_unrelated_fault_never_raises_a_score(
        spelling in subsequence(&SPELLING, 0..=2),
        mut counting in subsequence(&COUNTING, 0..=3),
        order: proptest::sample::Index,
    ) {
        counting.dedup_by_key(|(_, part)| *part);
        let mut slips: Vec<_> = counting.iter().map(|&(slip, _)| slip).chain(spelling).collect();
        prop_assume!(!slips.is_empty());
        let more = with(Format::Uva, &slips);
        let added = slips.remove(order.index(slips.len()));
        let fewer = with(Format::Uva, &slips);
        prop_assert!(score(&more) <= score(&fewer), "{added:?}\n{fewer}\n{more}");
    }
}

#[test]
fn no_finding_decides_which_build_is_marked() {
    // The builds differ only on fields of one row, which no finding has to lead to.
    let plain: Runner = |input| {
        let count = |grid: &Grid, r, c| grid.count(r, c) + usize::from(grid.rows == 1);
        Run::new(counting(input, count) + "\n", SUCCESS)
    };
    let zeroed: Runner = |input| Run::new(right(input) + "\n", SUCCESS);
    let [with, without] = [Some(zeroed), None].map(|zeroed| {
        let mut solution = Built { plain: Some(plain), zeroed, ..Built::default() };
        Judge::new(&Format::Uva.dialect()).with_marks().run(&mut solution).unwrap()
    });
    assert!(with.marks().is_some_and(|marks| marks.score() < 90), "{with}");
    assert_eq!(with.marks(), without.marks());
}
