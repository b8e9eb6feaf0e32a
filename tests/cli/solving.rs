//! `solve`.

use super::*;

fn case(name: &str, options: &[&str]) -> Outcome {
    minehint(&[&["solve", &format!("tests/cases/boards/{name}")], options].concat(), "")
}

#[test]
fn solve_marks_what_is_certain_and_gives_chances() {
    assert_eq!(minehint(&["solve"], "1 2 1\nH H H\n\n.?\n").succeeds(), "1 2 1\n* - *\n\n.-\n");
    assert_eq!(minehint(&["solve"], utf16("1?\r\n")).succeeds(), "1*\n");
    let json = minehint(&["solve", "--json", "--mines", "1"], "?1?\n").succeeds();
    assert_eq!(json, "{\"rows\":[\"?1?\"],\"probabilities\":[[0.5,null,0.5]],\"complete\":true}\n");
    minehint(&["solve", "--mines", "3"], "?1???\n")
        .fails(0, "row 1, column 1, where the chance of a mine is 50.0%");
    assert_eq!(minehint(&["solve", "--explain"], "?3?\n").fails(1, "<stdin>:1:2"), "");
}

#[test]
fn another_notation_gets_help_and_is_then_answered_in_the_usual_one() {
    for (name, status, symbol, answer) in [
        ("dash-hidden-quiet.txt", 0, "-", "1*-?\n11-?\n---?\n"),
        ("dash-hidden.txt", 1, "-", "01-?\n02*?\n02*?\n01-?\n"),
        ("dot-hidden.txt", 1, ".", "3*?\n**-\n-2-\n--0\n"),
        ("x-hidden.txt", 1, "x", "01??\n01??\n"),
    ] {
        case(name, &[]).fails(status, "--hidden");
        assert_eq!(case(name, &["--hidden", symbol]).succeeds(), answer);
    }
    let options = ["solve", "--json", "--hidden=■", "--mine=!", "--mine=-"];
    let json = minehint(&options, "! 2 -\n■ ■ ■\n").succeeds();
    assert_eq!(json, "{\"rows\":[\"*2*\",\"---\"],\"probabilities\":null,\"complete\":true}\n");
}

#[test]
fn a_symbol_has_one_meaning() {
    minehint(&["solve", "--hidden", "3"], "?").fails(2, "'3' is a hint");
    minehint(&["solve", "--hidden", "\x1b"], "?").fails(2, r"'\u{1b}' cannot stand");
    minehint(&["solve", "--hidden", "⬜\u{fe0f}"], "?").fails(2, "expected one character");
    minehint(&["solve", "--hidden", "#", "--mine", "#"], "?").fails(2, "two kinds");
    minehint(&["solve", "--mine", "F", "--ignore-flags"], "?").fails(2, "two kinds");
}

#[test]
fn mine_is_not_quietly_taken_for_mines() {
    for (count, status) in [("2", 2), ("9", 0), ("10", 2)] {
        minehint(&["solve", "--json", "--mine", count], "1?").fails(status, "given with --mines");
    }
    assert_eq!(minehint(&["solve", "--mine", "9"], "91?\n").succeeds(), "*1-\n");
}

#[test]
fn flags_can_be_ignored() {
    let json = case("guessed-flag.mine", &["--ignore-flags", "--json"]).succeeds();
    assert!(json.contains(r#"["1??","1??"],"probabilities":[[null,0.5,0.5],[null,0.5,0.5]]"#));
    minehint(&["solve"], "0F?\n").fails(1, "--ignore-flags");
    assert_eq!(minehint(&["solve", "--ignore-flags"], "0f*\n").succeeds(), "0-*\n");
}

#[test]
fn a_size_is_never_taken_for_hints() {
    assert_eq!(case("size-line.txt", &[]).succeeds(), ".1?-\n.1?-\n");
    assert_eq!(case("size-line-quiet.txt", &[]).succeeds(), "??\n??\n");
    minehint(&["solve"], "2 2\n? ?\n? ?\n").fails(1, "write '3x2' above it");
    minehint(&["solve", "--hidden=x"], "2x3\nxxx\nxxx\n").fails(1, "write '3 3' above it");
    minehint(&["solve"], "3 1\n1\n?\n?\n").fails(1, "is taken for the mines");
    assert!(!minehint(&["solve"], "2 2 1\n??\n").stderr.contains("is taken for the mines"));

    let rows = "? 1 ?\n1 1 ?\n? ? ?\n";
    minehint(&["solve"], format!("3 3 1\n{rows}"))
        .fails(1, "write '3 3', and '1' on the next line");
    let solved = minehint(&["solve"], format!("3 3\n1\n{rows}")).succeeds();
    assert_eq!(solved, "* 1 -\n1 1 -\n- - -\n");
}

#[test]
fn what_is_no_board_is_refused() {
    assert_eq!(case("blank-cell.csv", &[]).fails(1, "a cell is empty"), "");
    assert_eq!(case("no-rows.mine", &["--json"]).fails(1, "at least one row"), "");
    minehint(&["solve"], "?1 1?\n").fails(1, "write '0'");
    minehint(&["solve"], "# Problem 1\n1?\n").fails(1, "no title or comment");
}

#[test]
fn a_lone_number_above_the_rows_is_named() {
    for top in ["1", "0", "10", "99", "2\n3", "2\n", "2\n2 3", "2\n9 9 10", "2,,"] {
        let outcome = minehint(&["solve"], format!("{top}\n?1?\n???\n"));
        assert!(outcome.stderr.contains("<stdin>:1:1"), "{outcome:?}");
        assert_eq!(outcome.fails(1, "a lone number stands above the rows"), "");
    }
    minehint(&["solve"], "121\n??\n").fails(1, "2 squares where the first row has 3");
    minehint(&["solve"], "11\n??\n?\n").fails(1, "1 square where the first row has 2");
    assert_eq!(minehint(&["solve"], "1\n?\n\n0\n\n").succeeds(), "1\n*\n\n0\n");
}

#[test]
fn a_symbol_can_be_named_as_zero() {
    let board = "EEE\n11E\n.1E\n";
    minehint(&["solve", "--hidden=."], board).fails(1, "--zero");
    assert_eq!(minehint(&["solve", "--hidden=.", "--zero=E"], board).succeeds(), "000\n110\n*10\n");
    minehint(&["solve", "--hidden=E", "--zero=E"], board).fails(2, "two kinds");
    minehint(&["solve", "--zero=1"], board).fails(2, "is a hint");
}

#[test]
fn a_number_that_is_no_hint_is_named() {
    for (board, number) in [
        ("1, 10, 10\n10, 10, 10\n", "10"),
        ("0 1 -1 -1\n", "-1"),
        ("0 1 99 ?\n", "99"),
        ("0,1,11,?\n", "11"),
        ("0.0,1.0,?\n", "0.0"),
    ] {
        minehint(&["solve"], board).fails(1, &format!("error: {number} is no hint"));
    }
    minehint(&["solve"], "10 mines\n1?\n").fails(1, "no title or comment");
    minehint(&["solve"], "11 1?\n").fails(1, "spaces stand between all squares");
}

#[test]
fn advice_names_only_symbols_that_the_board_has() {
    let advice = |options: &[&str], board| minehint(&[&["solve"], options].concat(), board).stderr;
    assert_eq!(advice(&[], "1F\n11\n"), "note: board 1: no square is hidden\n");
    assert!(!advice(&[], "12\n11\n").contains("--hidden"));
    assert!(!advice(&["--zero=."], "..\n").contains("--hidden"));
    assert!(advice(&[], "1.\n").ends_with("pass --hidden=.\n"));
}

#[test]
fn a_closing_comma_is_read_unless_it_may_be_a_hidden_square() {
    assert_eq!(minehint(&["solve", "--hidden=X"], "X,1,\n1,1,\n").succeeds(), "*,1,\n1,1,\n");
    minehint(&["solve"], "0,1,\n0,1,\n").fails(1, "a cell is empty");
}

#[test]
fn a_wrong_number_of_mines_is_blamed() {
    case("count-wrong.mine", &[]).fails(1, "the hints agree, and give exactly 2");
    let solve = |mines, board| minehint(&["solve", "--mines", mines], board);
    solve("0", "?1?1?").fails(1, "at least 1,");
    solve("4", "?1?1?-*").fails(1, "at most 3,");
    solve("9", "?3?").fails(1, "fits this hint");
}

#[test]
fn a_large_easy_board_gets_its_chances() {
    let board: Value =
        serde_json::from_str(&case("scatter200.mine", &["--json"]).succeeds()).unwrap();
    let rows = board["probabilities"].as_array().unwrap().iter();
    let mines: f64 = rows.flat_map(|row| row.as_array().unwrap()).filter_map(Value::as_f64).sum();
    assert!(board["complete"] == true && (mines - 7977.0).abs() < 1e-6, "{mines}");
}

#[test]
fn hard_steps_give_their_reason() {
    for (board, first_step) in [
        (
            "121?\n????",
            "The 2 at (1, 2) needs 2 mines, and the 1 at (1, 3) allows only 1 on the squares that \
             they share, so (2, 1) is a mine. The shared squares hold all that the second hint \
             needs, so (1, 4) and (2, 4) are safe.",
        ),
        (
            "???\n343\n???",
            "Suppose that (1, 2) is safe. Then the 3 at (2, 1) makes (1, 1), (3, 1) and (3, 2) \
             mines; the 3 at (2, 3) makes (1, 3) and (3, 3) mines; and now the 4 at (2, 2) has too \
             many mines. So (1, 2) is a mine. The same goes for (3, 2).",
        ),
        (
            "????\n1?21\n????",
            "Suppose that (1, 1) is a mine. Then the 1 at (2, 1) makes (1, 2), (2, 2) and (3, 2) \
             safe; and now the 2 at (2, 3) needs more mines than the 1 at (2, 4) allows on the \
             squares that they share. So (1, 1) is safe. The same goes for (3, 1).",
        ),
        (
            "????\n????\n13?2\n????",
            "Trying every layout around the hints at (3, 1), (3, 2) and (3, 4) shows that (2, 4) \
             and (4, 4) are safe.",
        ),
        ("1x1x1\n?", "The board has 1 mine left and only 1 hidden square, so (1, 1) is a mine."),
        (
            "4x1x1\n?1??",
            "The board has 1 mine left, and the hints need it. No mine is left for a square that \
             touches no hint, so (1, 4) is safe.",
        ),
        (
            "4x1x2\n?1??",
            "The board has 2 mines left, and the hints take only 1. That leaves a mine for each \
             square that touches no hint, so (1, 4) is a mine.",
        ),
        (
            "4x2x1\n1?1?\n?11?",
            "The board has 1 mine left, the fewest that fit the hints. So (1, 2) is a mine, or the \
             hints would need more.",
        ),
        (
            "4x2x2\n111?\n??1?",
            "The board has 2 mines left, the most that fit the hints. So (2, 2) is safe, or there is \
             no room for them all.",
        ),
        (
            "4x3x2\n?11?\n????\n1???",
            "The board has 2 mines left. Trying every layout with exactly that many shows that \
             (1, 1) is safe.",
        ),
    ] {
        let explained = minehint(&["solve", "--explain"], board).succeeds();
        assert_eq!(explained.lines().find(|line| line.ends_with('.')), Some(first_step));
    }
}
