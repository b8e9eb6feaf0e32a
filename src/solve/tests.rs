//! The solver against trying every layout.

use proptest::prelude::*;

use super::*;
use crate::tests::seeded;
use crate::{Boards, ErrorKind, Field, Hint};

/// For each square, in how many of the layouts that fit it is a mine, and how many those are.
fn brute_force(puzzle: &Puzzle) -> (Vec<u32>, u32) {
    let (rows, columns, tiles) = (puzzle.rows, puzzle.columns, &puzzle.tiles);
    let hidden: Vec<_> = (0..tiles.len()).filter(|&at| tiles[at] == Tile::Hidden).collect();
    let (mut counts, mut all) = (vec![0; tiles.len()], 0);
    for choice in 0..1_u32 << hidden.len() {
        let mut mines: Vec<_> = tiles.iter().map(|&tile| tile == Tile::Mine).collect();
        hidden.iter().enumerate().for_each(|(bit, &at)| mines[at] = choice >> bit & 1 == 1);
        let near = |at: usize| {
            let touches = |other: usize| {
                (other / columns).abs_diff(at / columns) < 2
                    && (other % columns).abs_diff(at % columns) < 2
            };
            (0..rows * columns).filter(|&other| mines[other] && touches(other)).count()
        };
        if (0..tiles.len())
            .all(|at| !matches!(tiles[at], Tile::Open(count) if near(at) != usize::from(count)))
            && puzzle.mines.is_none_or(|total| total == mines.iter().filter(|&&mine| mine).count())
        {
            all += 1;
            counts.iter_mut().zip(&mines).for_each(|(count, &mine)| *count += u32::from(mine));
        }
    }
    (counts, all)
}

/// A board with up to twelve hidden squares, perhaps with a false hint or a false number of mines.
fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let squares = prop::collection::vec((prop::bool::weighted(0.3), 0..10_u8), 30);
    (
        1..=5_usize,
        1..=6_usize,
        squares,
        prop::option::weighted(0.2, 0..30_usize),
        prop::option::of(0..6_usize),
    )
        .prop_map(|(rows, columns, squares, lie, total)| {
            let field =
                Field::from_fn(rows, columns, |row, column| squares[row * columns + column].0);
            let (hints, mut hidden) = (field.hints(), 0);
            let puzzle = Puzzle::from_fn(rows, columns, |row, column| {
                let (at, hint) = (row * columns + column, hints[(row, column)]);
                match (hint, squares[at].1) {
                    (Hint::Mine, 1..) | (_, 1..5) if hidden < 12 => {
                        hidden += 1;
                        Tile::Hidden
                    }
                    (Hint::Mine, _) => Tile::Mine,
                    (_, 0) => Tile::Safe,
                    (Hint::Safe(count), _) => Tile::Open(count ^ u8::from(lie == Some(at))),
                }
            });
            Puzzle { mines: total.map(|total| field.mines().count() + total / 5), ..puzzle }
        })
}

/// Whether always opening what is proved safe wins the game.
fn needs_no_guess(field: Field, (row, column): (usize, usize)) -> bool {
    let mut game = Game::new(field);
    game.reveal(row, column);
    loop {
        let analysis = game.puzzle().solve().unwrap();
        let squares = (0..game.field().rows())
            .flat_map(|row| (0..game.field().columns()).map(move |column| (row, column)));
        let safe: Vec<_> = squares
            .filter(|&(row, column)| analysis.tile(row, column) == Some(Tile::Safe))
            .collect();
        if safe.is_empty() {
            return game.state() == GameState::Won;
        }
        assert!(safe.iter().all(|&(row, column)| game.reveal(row, column) != GameState::Lost));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_solver_agrees_with_brute_force(puzzle in any_puzzle()) {
        let (counts, all) = brute_force(&puzzle);
        let mut steps = Vec::new();
        let analysis = match puzzle.solve_explained(|step| steps.push(step)) {
            Err(error) => {
                prop_assert_eq!((error.kind(), all), (ErrorKind::Contradiction, 0));
                return Ok(());
            }
            Ok(analysis) => analysis,
        };
        prop_assert!(all > 0 && analysis.is_complete());
        prop_assert_eq!(analysis.to_string(), puzzle.solve().unwrap().to_string());
        for (at, count) in
            counts.into_iter().enumerate().filter(|&(at, _)| puzzle.tiles[at] == Tile::Hidden)
        {
            let (row, column) = (at / puzzle.columns, at % puzzle.columns);
            let expected = if count == 0 {
                Tile::Safe
            } else if count == all {
                Tile::Mine
            } else {
                Tile::Hidden
            };
            prop_assert_eq!(analysis.tile(row, column), Some(expected));
            if puzzle.mines.is_some() {
                prop_assert!(
                    (analysis.probability(row, column).unwrap()
                        - f64::from(count) / f64::from(all))
                    .abs()
                        < 1e-12
                );
            }
        }

        // Each step has to follow from just the hints that it names, and the steps before it.
        let mut so_far = puzzle.clone();
        for step in steps {
            let tile = |row, column| match so_far.tile(row, column).unwrap() {
                Tile::Open(_) if !step.hints().contains(&(row, column)) => Tile::Safe,
                tile => tile,
            };
            let mines = puzzle.mines.filter(|_| {
                step.to_string().contains(" left") && !step.to_string().contains("has only")
            });
            let (counts, all) = brute_force(&Puzzle {
                mines,
                ..Puzzle::from_fn(puzzle.rows, puzzle.columns, tile)
            });
            for (squares, tile, count) in
                [(step.mines(), Tile::Mine, all), (step.safe(), Tile::Safe, 0)]
            {
                for at in squares.iter().map(|(row, column)| row * puzzle.columns + column) {
                    prop_assert_eq!(counts[at], count, "{}", step);
                    so_far.tiles[at] = tile;
                }
            }
        }
        prop_assert_eq!(so_far.to_string(), analysis.to_string());
    }

    #[test]
    fn the_player_agrees_with_the_solver(seed: u64, rows in 3..9_usize, columns in 4..9_usize) {
        let field = Boards::new(rows, columns, rows * columns / 5, seed)
            .unwrap()
            .start(1, 0)
            .unwrap()
            .next()
            .unwrap();
        prop_assert_eq!(
            Player::new(rows, columns).wins(&field, (1, 0)),
            needs_no_guess(field, (1, 0))
        );
    }
}

#[test]
fn expert_boards_need_no_guess() {
    for field in Boards::new(16, 30, 99, 1).unwrap().no_guess(3, 3).unwrap().take(20) {
        assert!(needs_no_guess(field.unwrap(), (3, 3)));
    }
}

#[test]
fn counts_beyond_any_float_still_give_chances() {
    // Each hint has one mine on either side of it, and the hints share no square.
    let row = "?1?-".repeat(1500);
    let puzzle: Puzzle = format!("{row}{}", "?".repeat(4000)).parse().unwrap();
    let analysis = puzzle.with_mines(2500).solve().unwrap();
    assert!((analysis.probability(0, 0).unwrap() - 0.5).abs() < 1e-12);
    assert!((analysis.probability(0, 9000).unwrap() - 0.25).abs() < 1e-12);
}

#[test]
fn a_hard_board_gives_what_is_proved_and_says_so() {
    let field = Boards::new(120, 120, 6000, 1).unwrap().next().unwrap();
    let hints = field.hints();
    let tile = |row, column| {
        hints[(row, column)].count().filter(|_| {
            row % 2 + column % 2 == 0 && row * column % 7 > 0 || (row + column) % 5 == 0
        })
    };
    let analysis =
        Puzzle::from_fn(120, 120, |row, column| tile(row, column).map_or(Tile::Hidden, Tile::Open))
            .solve()
            .unwrap();
    assert!(!analysis.is_complete());
    assert!(field.mines().all(|(row, column)| analysis.tile(row, column) != Some(Tile::Safe)));
}

#[test]
fn text_keeps_its_spelling_and_errors_have_their_place() {
    let solved = |text: &str| text.parse::<Puzzle>().and_then(|puzzle| puzzle.solve());
    assert_eq!(solved("3x2x1\r\n. 1 H\r\n. 1 F\r\n").unwrap().to_string(), ". 1 -\n. 1 F\n");
    for (text, kind, place) in [
        ("\n? ? ?\n- - 5", ErrorKind::Contradiction, (3, 5)),
        ("2x1x2\n1?", ErrorKind::Contradiction, (2, 1)),
        ("1?\n9?", ErrorKind::ForeignCharacter, (2, 1)),
        ("1?\n?", ErrorKind::RowLength, (2, 2)),
        ("1? ?", ErrorKind::RowLength, (1, 1)),
        ("2x2x1\n1?", ErrorKind::MissingRow, (2, 3)),
        ("2x1x1\n1?\n??", ErrorKind::ExtraRow, (3, 1)),
    ] {
        let error = solved(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.position().map(|at| (at.line(), at.column()))),
            (kind, Some(place)),
            "{text}"
        );
    }
}

#[test]
fn a_game_is_lost_on_a_wrong_flag_and_floods_without_recursion() {
    let mut game = Game::new("*.\n..".parse().unwrap());
    game.reveal(1, 1);
    game.toggle_flag(0, 1);
    assert_eq!((game.reveal(0, 1), game.reveal(9, 9)), (GameState::Playing, GameState::Playing));
    assert_eq!(
        (game.chord(1, 1), game.tile(0, 0), game.three_bv()),
        (GameState::Lost, Some(Tile::Mine), 3)
    );

    let mut game = Game::new(Field::from_mines(2000, 2000, [(0, 0)]).unwrap());
    assert_eq!((game.reveal(5, 5), game.three_bv()), (GameState::Won, 1));
}
