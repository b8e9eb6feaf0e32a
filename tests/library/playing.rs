//! What a game and a bot need from the library.

use std::collections::BTreeSet;

use minehint::{Boards, Game, GameState, Puzzle, StepKind, Tile};

fn squares_where(
    game: &Game,
    is_wanted: impl Fn(usize, usize) -> bool,
) -> BTreeSet<(usize, usize)> {
    let (rows, columns) = (game.field().rows(), game.field().columns());
    let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    squares.filter(|&(row, column)| is_wanted(row, column)).collect()
}

#[test]
fn the_best_square_is_a_proved_one_if_there_is_any() {
    let solved =
        |text: &str, mines| text.parse::<Puzzle>().unwrap().with_mines(mines).solve().unwrap();
    let analysis = solved("121\n???\n???", 3);
    assert!(analysis.safe_squares().eq([(1, 1)]) && analysis.mines().eq([(1, 0), (1, 2)]));
    assert_eq!((analysis.best_square(), analysis.safest()), (Some((1, 1)), Some((2, 0))));
    assert_eq!(solved("?1????", 2).best_square(), Some((0, 3)));
    assert_eq!(solved("1?", 1).best_square(), None);
}

#[test]
fn each_step_has_its_kind() {
    for (text, kind) in [
        ("1?", StepKind::OneHint),
        ("121\n???", StepKind::TwoHints),
        ("12?2\n????", StepKind::ManyHints),
        ("5x1x1\n?1?1?", StepKind::MineCount),
    ] {
        let mut kinds = Vec::new();
        text.parse::<Puzzle>().unwrap().solve_explained(|step| kinds.push(step.kind())).unwrap();
        assert_eq!(kinds[0], kind, "{text}");
    }
}

#[test]
fn acting_on_each_next_step_wins_a_board_that_needs_no_guess() {
    for field in Boards::new(9, 9, 18, 1).unwrap().no_guess(4, 4).unwrap().take(20) {
        let mut game = Game::new(field.unwrap());
        game.reveal(4, 4);
        while let Some(step) = game.next_step() {
            // One square at a time, so that a step is also met half done.
            let unflagged =
                step.mines().iter().find(|&&(row, column)| !game.is_flagged(row, column));
            match unflagged {
                Some(&(row, column)) => game.toggle_flag(row, column),
                None => {
                    game.reveal(step.safe()[0].0, step.safe()[0].1);
                    assert!(!game.last_opened().is_empty());
                }
            }
        }
        assert_eq!(game.state(), GameState::Won);
    }
}

#[test]
fn a_move_tells_what_it_opened_and_flags_are_counted() {
    let open = |game: &Game| {
        squares_where(game, |row, column| game.tile(row, column) != Some(Tile::Hidden))
    };
    let moves = Boards::new(7, 7, 30, 2).unwrap();
    for (field, moves) in Boards::new(6, 6, 4, 1).unwrap().zip(moves).take(200) {
        let mut game = Game::new(field);
        for (turn, (row, column)) in moves.mines().chain(moves.mines().skip(1)).enumerate() {
            let before = open(&game);
            match turn % 3 {
                0 => game.toggle_flag(row, column),
                1 => _ = game.reveal(row, column),
                _ => _ = game.chord(row, column),
            }
            let mut opened = game.last_opened().to_vec();
            opened.sort();
            assert!(open(&game).difference(&before).eq(&opened));
            let flags = squares_where(&game, |row, column| game.is_flagged(row, column));
            assert_eq!(game.flag_count(), flags.len());
        }
    }
}
