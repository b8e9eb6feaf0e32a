//! The solver against trying every layout.

use proptest::prelude::*;

use super::step::{Fault, Rule, Supposition};
use super::*;
use crate::tests::seeded;
use crate::{Boards, ErrorKind, Field, Hint};

/// For each square, in how many of the layouts that fit it is a mine, and how many those are.
fn brute_force(puzzle: &Puzzle) -> (Vec<u32>, u32) {
    let rows = puzzle.rows;
    let columns = puzzle.columns;
    let tiles = &puzzle.tiles;
    let hidden: Vec<_> = (0..tiles.len()).filter(|&at| tiles[at] == Tile::Hidden).collect();
    let mut counts = vec![0; tiles.len()];
    let mut all = 0;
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
            let hints = field.hints();
            let mut hidden = 0;
            let puzzle = Puzzle::from_fn(rows, columns, |row, column| {
                let at = row * columns + column;
                let hint = hints[(row, column)];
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
        let safe: Vec<_> = analysis.safe_squares().collect();
        if safe.is_empty() {
            return game.state() == GameState::Won;
        }
        assert!(safe.iter().all(|&(row, column)| game.reveal(row, column) != GameState::Lost));
    }
}

const PARTS: [&str; 4] = ["?", "?1?", "?1?1?", "?1?1?1?"];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_solver_agrees_with_brute_force(puzzle in any_puzzle()) {
        let (counts, all) = brute_force(&puzzle);
        let mut steps = Vec::new();
        let analysis = match puzzle.solve_explained(|step| steps.push(step)) {
            Err(error) => {
                prop_assert_eq!((error.kind(), all), (ErrorKind::Contradiction, 0));
                let hints_agree = brute_force(&Puzzle { mines: None, ..puzzle.clone() }).1 > 0;
                prop_assert_eq!(error.help().unwrap().contains("number of mines"), hints_agree);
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
            let mines = puzzle.mines.filter(|_| step.kind() == StepKind::MineCount);
            let (counts, all) = brute_force(&Puzzle { mines, ..with_only(&so_far, step.hints()) });
            let count = |&(row, column): &Place| counts[row * puzzle.columns + column];
            prop_assert!(step.mines().iter().all(|mine| count(mine) == all), "{}", step);
            prop_assert!(step.safe().iter().all(|safe| count(safe) == 0), "{}", step);
            take(&mut so_far, step.mines(), step.safe());
        }
        prop_assert_eq!(so_far.to_string(), analysis.to_string());
    }

    /// Many small parts, which only the number of mines ties together.
    #[test]
    fn parts_share_the_mines(
        parts in prop::collection::vec(prop::sample::select(&PARTS[..]), 1..4),
        mines in 0..9_usize,
    ) {
        let puzzle = parts.join("-").parse::<Puzzle>().unwrap().with_mines(mines);
        let (counts, all) = brute_force(&puzzle);
        let analysis = puzzle.solve();
        prop_assert_eq!(analysis.is_ok(), all > 0);
        for (analysis, (at, count)) in analysis.iter().cycle().zip(counts.into_iter().enumerate()) {
            let chance = f64::from(count) / f64::from(all);
            prop_assert!((analysis.probability(0, at).unwrap() - chance).abs() < 1e-12);
        }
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

/// Boards too large to try every layout, with hints scattered so that hard steps are common.
fn scattered_puzzles() -> impl Iterator<Item = Puzzle> {
    let shown = Boards::new(12, 12, 60, 2).unwrap();
    Boards::new(12, 12, 36, 1).unwrap().zip(shown).take(300).map(|(field, shown)| {
        let hints = field.hints();
        Puzzle::from_fn(12, 12, |row, column| match hints[(row, column)] {
            Hint::Safe(count) if shown.is_mine(row, column) => Tile::Open(count),
            _ => Tile::Hidden,
        })
    })
}

fn take(puzzle: &mut Puzzle, mines: &[(usize, usize)], safe: &[(usize, usize)]) {
    for (squares, tile) in [(mines, Tile::Mine), (safe, Tile::Safe)] {
        for &(row, column) in squares {
            assert_eq!(puzzle.tile(row, column), Some(Tile::Hidden));
            puzzle.tiles[row * puzzle.columns + column] = tile;
        }
    }
}

/// `puzzle` with none of its hints but these.
fn with_only(puzzle: &Puzzle, hints: &[Place]) -> Puzzle {
    let tile = |row, column| match puzzle.tile(row, column).unwrap() {
        Tile::Open(_) if !hints.contains(&(row, column)) => Tile::Safe,
        tile => tile,
    };
    Puzzle::from_fn(puzzle.rows, puzzle.columns, tile)
}

/// Takes `step`, which has to follow from just the hints that it names.
fn follow(puzzle: &mut Puzzle, step: &Step) {
    for (&(row, column), &number) in step.hints.iter().zip(&step.numbers) {
        assert_eq!(puzzle.tile(row, column), Some(Tile::Open(number)));
    }
    let analysis = with_only(puzzle, step.hints()).solve().unwrap();
    assert!(step.mines().iter().all(|mine| analysis.mines().any(|other| other == *mine)));
    assert!(step.safe().iter().all(|safe| analysis.safe_squares().any(|other| other == *safe)));
    take(puzzle, step.mines(), step.safe());
}

#[test]
fn a_reader_can_follow_each_supposition_to_its_fault() {
    let mut suppositions = 0;
    for mut puzzle in scattered_puzzles() {
        let mut steps = Vec::new();
        puzzle.solve_explained(|step| steps.push(step)).unwrap();
        for step in steps {
            if let Rule::Supposition(Supposition { steps: links, fault }) = &step.rule {
                let mut supposed = puzzle.clone();
                let first = |squares: &[_]| squares.iter().take(1).copied().collect::<Vec<_>>();
                take(&mut supposed, &first(step.safe()), &first(step.mines()));
                links.iter().for_each(|link| follow(&mut supposed, link));
                let hints = match *fault {
                    Fault::TooMany((_, hint)) | Fault::TooFew((_, hint)) => vec![hint],
                    Fault::Clash((_, needs), (_, allows)) => vec![needs, allows],
                };
                assert!(with_only(&supposed, &hints).solve().is_err(), "{step}");
                suppositions += 1;
            }
            follow(&mut puzzle, &step);
        }
    }
    assert!(suppositions > 100, "{suppositions}");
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
