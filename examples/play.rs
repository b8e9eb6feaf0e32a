//! Plays a seeded game through: it opens what is proved safe, and else the safest square.

use minehint::{Boards, Game, GameState, Tile};

const ROWS: usize = 9;
const COLUMNS: usize = 9;

fn main() -> minehint::Result<()> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let field = Boards::new(ROWS, COLUMNS, 10, seed)?.start(4, 4)?.next().expect("it is endless");
    let mut game = Game::new(field);
    game.reveal(4, 4);
    while game.state() == GameState::Playing {
        let analysis = game.puzzle().solve()?;
        let mut squares = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        let safe = squares.find(|&(row, column)| analysis.tile(row, column) == Some(Tile::Safe));
        let Some((row, column)) = safe.or(analysis.safest()) else { break };
        println!("{} ({row}, {column})", if safe.is_some() { "open " } else { "guess" });
        game.reveal(row, column);
    }
    println!(
        "\n{}\n{:?}, on a board with a 3BV of {}",
        game.puzzle(),
        game.state(),
        game.three_bv()
    );
    Ok(())
}
