//! Boards are written in many ways, and read back.

use proptest::prelude::*;

use super::*;
use crate::tests::seeded;

/// For a hidden square, and for a mine.
const SYMBOLS: [(char, char); 7] =
    [('?', '*'), ('.', '!'), ('-', '#'), ('x', 'm'), ('*', '?'), ('■', '🚩'), ('_', '9')];

fn read(text: &str) -> Result<Vec<Puzzle>> {
    Puzzles::new(text.as_bytes()).collect()
}

fn any_rows() -> impl Strategy<Value = Vec<Vec<Tile>>> {
    let tile = prop_oneof![
        4 => (0..4_u8).prop_map(Tile::Open),
        2 => Just(Tile::Hidden),
        1 => Just(Tile::Mine),
    ];
    (1..5_usize).prop_flat_map(move |columns| {
        prop::collection::vec(prop::collection::vec(tile.clone(), columns), 1..5)
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_board_is_read_as_it_was_written_or_refused_as_ambiguous(
        rows in any_rows(),
        (hidden, mine) in prop::sample::select(&SYMBOLS[..]),
        gap in prop::sample::select(&["", " ", ",", "\t"][..]),
        ending in prop::sample::select(&["\n", "\r\n"][..]),
        form in 0..5,
    ) {
        let height = rows.len();
        let width = rows[0].len();
        let tiles = rows.concat();
        let count = tiles.iter().filter(|&&tile| tile == Tile::Mine).count();
        let (size, mines) = match form {
            0 => (String::new(), None),
            1 => (format!("{height} {width}\n"), None),
            2 => (format!("{height} {width} {count}\n"), Some(count)),
            3 => (format!("{height} {width}\n{count}\n"), Some(count)),
            _ => (format!("{width}x{height}x{count}\n"), Some(count)),
        };
        let written = |hidden: char, mine: char| -> String {
            let symbol = |tile: &Tile| match tile {
                Tile::Hidden => hidden.to_string(),
                Tile::Mine => mine.to_string(),
                _ => tile.symbol().to_string(),
            };
            let line = |row: &Vec<_>| row.iter().map(symbol).collect::<Vec<_>>().join(gap) + "\n";
            rows.iter().map(line).collect()
        };
        let text = (size + &written(hidden, mine)).replace('\n', ending);
        let puzzles = Puzzles::new(text.as_bytes()).hidden(hidden).unwrap().mine(mine).unwrap();
        match puzzles.collect::<Result<Vec<_>>>().as_deref() {
            Ok([puzzle]) => {
                prop_assert_eq!((puzzle.rows, puzzle.mines), (height, mines));
                prop_assert_eq!(&puzzle.tiles, &tiles);
                prop_assert_eq!(puzzle.to_string(), written('?', '*'));
            }
            Ok(puzzles) => prop_assert!(false, "{} boards", puzzles.len()),
            // Only a line of numbers that looks like a row of this board leaves doubt.
            Err(error) => {
                let is_doubt = matches!(error.kind(), ErrorKind::BadSize | ErrorKind::MissingRow);
                prop_assert!(width <= 3 && is_doubt, "{}", error);
            }
        }
    }

    #[test]
    fn no_text_makes_the_reader_or_the_solver_panic(text in "[0-39x?*.é ,\t\n\n\r\"-]{0,24}") {
        for puzzle in Puzzles::new(text.as_bytes()).hidden('é').unwrap().flatten() {
            if let Ok(solved) = puzzle.solve_explained(|step| drop(step.to_string())) {
                prop_assert_eq!(solved.to_string().lines().count(), puzzle.rows);
            }
        }
    }
}

#[test]
fn sizes_and_hints_are_told_apart() {
    for (text, boards) in [
        ("2 2\n??\n??", &[(2, 2, None)][..]),
        ("2 2\n1\n? ?\n? ?", &[(2, 2, Some(1))]),
        ("1 4 2\n\n? ? ? ?", &[(1, 4, Some(2))]),
        ("1,4,,\n?,?,?,?", &[(1, 4, None)]),
        ("1 12 10\n????????????", &[(1, 12, Some(10))]),
        ("2 3\n121\n???", &[(2, 3, None)]),
        ("2 3\n001\n???", &[(2, 3, None)]),
        ("3x2\n2 2\n? ?\n? ?", &[(3, 2, None)]),
        ("1 2 1\n??\n2 1 0\n?\n?", &[(1, 2, Some(1)), (2, 1, Some(0))]),
        ("1?\n2x1x1\n??\n1x1x0\n?", &[(1, 2, None), (1, 2, Some(1)), (1, 1, Some(0))]),
        ("1 2 1\n? ? ?", &[(2, 3, None)]),
        ("1 2 1\n???", &[(2, 3, None)]),
        ("0 0\n? ?", &[(2, 2, None)]),
        (",0,?,\n,0,?,", &[(2, 2, None)]),
        ("\"121\",\n\"???\"", &[(2, 3, None)]),
    ] {
        let sizes = read(text).unwrap().into_iter().map(|it| (it.rows, it.columns, it.mines));
        assert_eq!(sizes.collect::<Vec<_>>(), boards, "{text}");
    }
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
        ("3 2\n??\n??", ErrorKind::MissingRow, (3, 3)),
        ("2x1x1\n1?\n??", ErrorKind::ExtraRow, (3, 1)),
        ("3x1x1\n? ? ?\n1 1 1\n? ? ?", ErrorKind::ExtraRow, (3, 1)),
        ("2 2\n? ?\n? ?", ErrorKind::BadSize, (1, 1)),
        ("0x3x0", ErrorKind::BadSize, (1, 1)),
        ("1,,?", ErrorKind::EmptyCell, (1, 3)),
        ("1\t\t?", ErrorKind::EmptyCell, (1, 3)),
        ("1,?,,", ErrorKind::EmptyCell, (1, 6)),
        ("0,?,\n,0,?", ErrorKind::EmptyCell, (2, 1)),
        ("1,,3\n?,?,?", ErrorKind::EmptyCell, (1, 3)),
        (",1,3\n?,?,?", ErrorKind::EmptyCell, (2, 1)),
    ] {
        let error = solved(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.position().map(|at| (at.line(), at.column()))),
            (kind, Some(place)),
            "{text}"
        );
    }
}
