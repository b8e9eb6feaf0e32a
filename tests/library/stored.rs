//! The stored form of a game and a puzzle.

use std::collections::HashSet;

use minehint::{Field, Game, GameState, Puzzle, Tile};
use serde_json::{from_str, json, to_string};

/// Users keep files like these. If this test fails, change the code, not the test.
#[test]
fn version_1_is_pinned() {
    let stored = r#"{"version":1,"field":["*...","...."],"covers":["F...","?..."]}"#;
    let mut game = Game::new("*...\n....".parse().unwrap());
    game.reveal(0, 3);
    game.toggle_flag(0, 0);
    assert_eq!(to_string(&game).unwrap(), stored);
    assert_eq!(from_str::<Game>(stored).unwrap().chord(1, 1), GameState::Won);

    let stored = r#"{"version":1,"mines":2,"rows":["01?","-?*"]}"#;
    let puzzle: Puzzle = ". 1 H\n- ? F".parse().unwrap();
    assert_eq!(to_string(&puzzle.with_mines(2)).unwrap(), stored);
    let puzzle: Puzzle = from_str(stored).unwrap();
    assert_eq!((puzzle.to_string(), puzzle.mines()), ("01?\n-?*\n".into(), Some(2)));

    let stored = r#"{"version":1,"mines":null,"rows":[]}"#;
    let puzzle: Puzzle = from_str(stored).unwrap();
    assert_eq!(to_string(&puzzle).unwrap(), stored);
    assert!(puzzle.solve().is_ok());
}

#[test]
fn bad_data_is_an_error() {
    for (stored, saying) in [
        (r#"{"version":2,"squares":7}"#, "version 2"),
        (r#"{"field":["."],"covers":["?"]}"#, "missing field `version`"),
        (r#"{"version":1,"field":["."],"covers":["?"],"won":true}"#, "unknown field"),
        (r#"{"version":1,"field":["..","."],"covers":["??","?"]}"#, "has 1 square,"),
        (r#"{"version":1,"field":[".."],"covers":["?","?"]}"#, "differ in size"),
        (r#"{"version":1,"field":["\u001b"],"covers":["?"]}"#, r"'\u{1b}'"),
        (r#"{"version":1,"field":["*."],"covers":[".."]}"#, "no moves lead"),
    ] {
        let error = from_str::<Game>(stored).unwrap_err().to_string();
        assert!(error.contains(saying), "{error}");
    }
    for stored in [
        r#"{"version":0,"mines":null,"rows":["?"]}"#,
        r#"{"version":1,"mines":-1,"rows":["?"]}"#,
        r#"{"version":1,"mines":null,"rows":["9"]}"#,
        r#"{"version":1,"mines":null,"rows":["","?"]}"#,
    ] {
        assert!(from_str::<Puzzle>(stored).is_err(), "{stored}");
    }
    assert!(to_string(&Puzzle::from_fn(1, 1, |_, _| Tile::Open(9))).is_err());
}

const ROWS: usize = 2;
const COLUMNS: usize = 3;
const SQUARES: u32 = (ROWS * COLUMNS) as u32;

/// The stored form of each position that moves lead to. Restoring it must change nothing.
fn reachable(field: &Field) -> HashSet<String> {
    let moves: [fn(&mut Game, usize, usize); 3] = [
        |game, row, column| _ = game.reveal(row, column),
        |game, row, column| _ = game.chord(row, column),
        Game::toggle_flag,
    ];
    let (mut seen, mut waiting) = (HashSet::new(), vec![Game::new(field.clone())]);
    while let Some(game) = waiting.pop() {
        let stored = to_string(&game).unwrap();
        if !seen.insert(stored.clone()) {
            continue;
        }
        let restored: Game = from_str(&stored).unwrap();
        assert_eq!((restored.state(), restored.flag_count()), (game.state(), game.flag_count()));
        for (make, at) in
            moves.iter().flat_map(|make| (0..ROWS * COLUMNS).map(move |at| (make, at)))
        {
            let mut next = game.clone();
            make(&mut next, at / COLUMNS, at % COLUMNS);
            waiting.push(next);
        }
    }
    seen
}

#[test]
fn exactly_the_positions_that_moves_lead_to_are_restored() {
    for mines in 0..1 << SQUARES {
        let field =
            Field::from_fn(ROWS, COLUMNS, |row, column| mines >> (row * COLUMNS + column) & 1 == 1);
        let (reachable, rows) = (reachable(&field), field.to_string());
        for choice in 0..3_usize.pow(SQUARES) {
            let covers: String =
                (0..SQUARES).map(|at| ['?', 'F', '.'][choice / 3_usize.pow(at) % 3]).collect();
            let (field, covers) =
                (json!(rows.lines().collect::<Vec<_>>()), json!(covers.split_at(COLUMNS)));
            let stored = format!(r#"{{"version":1,"field":{field},"covers":{covers}}}"#);
            assert_eq!(from_str::<Game>(&stored).is_ok(), reachable.contains(&stored), "{stored}");
        }
    }
}
