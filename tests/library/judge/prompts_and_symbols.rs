//! Rows and titles are found behind prompts, and with other symbols for a mine.

use super::programs::*;
use super::*;

#[test]
fn a_mine_of_several_bytes_is_a_symbol_and_no_other_text() {
    let input = Judge::new(&Format::Uva.dialect()).telling_case().input();
    for symbol in ["-1", "💣", "[X]", "[ ]", "BOOM"] {
        let program = |input: &[u8]| right(input).replace('*', symbol);
        for report in [judge(program), check_text(&input, program(&input))] {
            assert_eq!(causes(&report), ["wrong-mine-symbol"], "{report}");
            assert!(report.findings()[0].message().contains(&format!("'{symbol}'")), "{report}");
        }
    }
    let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let report = judge(|input| each_row(input, |row| spaced(row).replace('*', "-1")));
    assert_eq!(causes(&report), ["cell-spacing", "wrong-mine-symbol"], "{report}");

    // A part of a symbol is not taken for other text.
    let banner = "*** Mines ***\nField #1:\n-1100\n1100\n0000\n";
    let report = check_text(b"3 4\n*...\n....\n....\n0 0\n", banner);
    assert!(!report.to_string().contains("shows '1'"), "{report}");

    let report = judge(|input| seeing(input, |_, y, _| y > 0).replace('*', "💣"));
    assert_eq!(causes(&report), ["edge-ignored", "wrong-mine-symbol"], "{report}");
}

#[test]
fn a_symbol_is_named_in_spaced_rows_and_behind_a_prompt() {
    let dialect = Dialect::builder(Format::Uva).answer_spaced(true).build().unwrap();
    let spaced = |input: &[u8]| {
        each_row(input, |row| row.chars().map(String::from).collect::<Vec<_>>().join(" "))
    };
    let report = judge_runs(&dialect, |input| Run::new(spaced(input).replace('*', "-1"), SUCCESS));
    assert_eq!(causes(&report), ["wrong-mine-symbol"], "{report}");

    let report = judge(|input| each_row(input, |row| format!("Row:{}", row.replace('*', "X"))));
    assert_eq!(causes(&report), ["stray-text", "wrong-mine-symbol"], "{report}");
}

#[test]
fn a_prompt_hides_no_other_fault() {
    let prompted =
        |answer: String| answer.replace("Field", "Enter the size:\nField") + "Enter the size:\n";
    let of = |cause: &str| LAYOUT.iter().find(|(id, _)| *id == cause).unwrap().1;
    for cause in ["blank-after-last", "blank-before-first", "no-blank-between", "first-field-only"]
    {
        let report = judge(|input| prompted(of(cause)(input)));
        assert_eq!(causes(&report), [cause, "stray-text"], "{report}");
    }
}

#[test]
fn a_prompt_that_runs_into_the_title_is_no_part_of_it() {
    for prompt in ["size", "Enter the size", "Enter n and m:", "?"] {
        // The prompt is printed before each size is read, and so before the empty line.
        let prompted = |input: &[u8]| {
            format!("{prompt}{}{prompt}", right(input).replace("\n\n", &format!("\n{prompt}\n")))
        };
        let report = judge(prompted);
        assert_eq!(causes(&report), ["stray-text"], "{report}");
        assert!(report.to_string().contains(&format!("has '{prompt}',")), "{report}");
    }
    let report = judge(|input| right(input).replace("Field", "Minefield"));
    assert_eq!(causes(&report), ["wrong-title"], "{report}");
}

#[test]
fn a_line_of_words_does_not_hide_that_rows_are_joined() {
    let report = judge_runs(&Format::Noip.dialect(), |input| {
        let rows: String = grids(Format::Noip, input).iter().map(Grid::right).collect();
        Run::new(format!("Enter the size\n{}\n", rows.replace('\n', "")), SUCCESS)
    });
    assert_eq!(causes(&report), ["rows-joined", "stray-text"], "{report}");
}
