//! Boards whose mines were moved, against a player that shares no code with the solver.

use minehint::{Boards, ErrorKind, Field, Format, Generator};

type Square = (usize, usize);

/// It knows the number of mines, and the hints of the squares that it has opened.
struct PlainPlayer<'a> {
    field: &'a Field,
    /// Whether each square is a mine, as far as that is proved.
    known: Vec<Vec<Option<bool>>>,
}

impl PlainPlayer<'_> {
    fn wins(field: &Field, start: Square) -> bool {
        let known = vec![vec![None; field.columns()]; field.rows()];
        let mut player = PlainPlayer { field, known };
        player.settle(&[start], false);
        while player.sweep() {}
        // The number of mines settles the rest if it is all of one kind.
        let mut rest = player.squares().filter(|&square| player.is_hidden(square));
        rest.next().is_none_or(|first| rest.all(|square| field[square] == field[first]))
    }

    /// Tries each hint, alone and with each hint nearby. Returns whether that settled anything.
    fn sweep(&mut self) -> bool {
        let mut progress = false;
        for (row, column) in self.squares() {
            let Some((hidden, mines)) = self.hint((row, column)) else { continue };
            if mines == 0 || mines == hidden.len() {
                progress |= self.settle(&hidden, mines > 0);
                continue;
            }
            let nearby = (row.saturating_sub(2)..row + 3)
                .flat_map(|row| (column.saturating_sub(2)..column + 3).map(move |at| (row, at)));
            for other in nearby {
                let Some((others, other_mines)) = self.hint(other) else { continue };
                let (own, their_own) = (without(&hidden, &others), without(&others, &hidden));
                if mines == other_mines + own.len() {
                    progress |= self.settle(&own, true) | self.settle(&their_own, false);
                }
            }
        }
        progress
    }

    /// The hidden neighbours of an open square, if it has any, and how many of them are mines.
    fn hint(&self, (row, column): Square) -> Option<(Vec<Square>, usize)> {
        if *self.known.get(row)?.get(column)? != Some(false) {
            return None;
        }
        let around = self.field.neighbours(row, column);
        let hint = around.clone().filter(|&square| self.field[square]).count();
        let flags = around.clone().filter(|&(row, at)| self.known[row][at] == Some(true)).count();
        let hidden: Vec<_> = around.filter(|&square| self.is_hidden(square)).collect();
        (!hidden.is_empty()).then_some((hidden, hint - flags))
    }

    /// Returns whether any of the squares was hidden.
    fn settle(&mut self, squares: &[Square], is_mine: bool) -> bool {
        let mut progress = false;
        for &(row, column) in squares {
            assert_eq!(self.field[(row, column)], is_mine);
            progress |= self.known[row][column].replace(is_mine).is_none();
        }
        progress
    }

    fn is_hidden(&self, (row, column): Square) -> bool {
        self.known[row][column].is_none()
    }

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.field.columns();
        (0..self.field.rows()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }
}

fn without(squares: &[Square], others: &[Square]) -> Vec<Square> {
    squares.iter().copied().filter(|square| !others.contains(square)).collect()
}

fn assert_needs_no_guess(field: &Field, start: Square) {
    assert!(field.neighbours(start.0, start.1).all(|square| !field[square]), "{field}");
    assert!(PlainPlayer::wins(field, start), "from {start:?}:\n{field}");
}

fn moved(rows: usize, columns: usize, mines: usize, start: Square, count: usize) -> Vec<Field> {
    let boards = Boards::new(rows, columns, mines, 1).unwrap().move_mines(start.0, start.1);
    boards.unwrap().take(count).map(Result::unwrap).collect()
}

#[test]
fn the_plain_player_loses_dense_boards_as_they_are_drawn() {
    let boards = Boards::new(16, 30, 170, 1).unwrap().start(3, 3).unwrap();
    assert!(boards.take(100).all(|field| !PlainPlayer::wins(&field, (3, 3))));
}

#[test]
fn boards_keep_their_mines_and_their_start_and_need_no_guess() {
    for (rows, columns, mines, start, count) in [
        (16, 30, 99, (3, 3), 50),
        (16, 30, 170, (8, 15), 100),
        (16, 30, 200, (3, 3), 500),
        (30, 30, 300, (29, 29), 20),
        (100, 100, 2400, (50, 0), 2),
        (16, 30, 0, (0, 0), 1),
        (16, 30, 300, (0, 0), 10),
        (16, 30, 470, (3, 3), 10),
        (16, 30, 471, (3, 3), 1),
        (1, 1, 0, (0, 0), 1),
        (1, 60, 20, (0, 30), 10),
        (60, 2, 20, (0, 0), 10),
    ] {
        for field in moved(rows, columns, mines, start, count) {
            assert_eq!(field.mines().count(), mines);
            assert_needs_no_guess(&field, start);
        }
    }
}

#[test]
fn a_small_board_is_found_if_there_is_one() {
    for (rows, columns) in [(1, 7), (2, 5), (3, 4), (3, 5), (4, 4)] {
        // The start takes the corner, and the bits of a number fill the other squares.
        let mut exists = vec![false; rows * columns];
        for bits in 0..1_u32 << (rows * columns) {
            let field =
                Field::from_fn(rows, columns, |row, at| bits >> (row * columns + at) & 1 == 1);
            if field.mines().all(|(row, column)| row > 1 || column > 1) {
                exists[field.mines().count()] |= PlainPlayer::wins(&field, (0, 0));
            }
        }
        for mines in (0..exists.len()).filter(|&mines| exists[mines]) {
            for field in moved(rows, columns, mines, (0, 0), 20) {
                assert_needs_no_guess(&field, (0, 0));
            }
        }
    }
}

#[test]
fn sizes_may_be_ranges_and_mines_a_density() {
    let generator =
        Generator::with_dialect(&Format::Uva.dialect(), 1).rows(1..=12).columns(1..=12).count(100);
    for density in [0.0, 0.2, 0.4, 0.9, 1.0] {
        let fields = generator.clone().density(density).start(0, 2).move_mines().fields();
        fields.unwrap().for_each(|field| assert_needs_no_guess(&field, (0, 2)));
    }
}

#[test]
fn impossible_requests_are_errors() {
    let kind = |rows, columns, mines| {
        let boards = Boards::new(rows, columns, mines, 1).unwrap().move_mines(0, 0);
        boards.and_then(|mut boards| boards.next().unwrap()).unwrap_err().kind()
    };
    // Nothing tells which of the two rows holds the odd mine.
    assert_eq!(kind(2, 9, 3), ErrorKind::GaveUp);
    assert_eq!(kind(4, 4, 13), ErrorKind::InvalidArgument);
    assert_eq!(kind(0, 4, 0), ErrorKind::InvalidArgument);
    assert_eq!(kind(1001, 1000, 9), ErrorKind::InvalidArgument);
    let no_start = Generator::with_dialect(&Format::Uva.dialect(), 1).move_mines().fields();
    assert_eq!(no_start.err().unwrap().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn a_seed_gives_the_same_boards_for_good() {
    let generator = Generator::with_dialect(&Format::Uva.dialect(), 1)
        .rows(5..=5)
        .columns(9..=9)
        .mines(20)
        .count(3);
    let generator = generator.start(0, 0).move_mines();
    let fields = moved(5, 9, 20, (0, 0), 3);
    assert!(generator.clone().fields().unwrap().eq(fields.clone()));
    assert!(generator.no_guess().fields().unwrap().eq(fields.clone()));
    assert_eq!(fields[0].to_string(), ".......**\n....*..**\n*.*.*..**\n....*****\n**....***\n");

    // FNV-1a, since the hashers of the standard library may change.
    let hash = |fields: Vec<Field>| {
        let squares = fields.iter().flat_map(Field::as_slice);
        squares
            .fold(0x811c_9dc5_u32, |hash, &mine| (hash ^ u32::from(mine)).wrapping_mul(0x100_0193))
    };
    let hashes = [
        hash(moved(16, 30, 200, (3, 3), 100)),
        hash(moved(100, 100, 3500, (50, 50), 1)),
        hash(moved(3, 6, 10, (0, 0), 100)),
    ];
    assert_eq!(hashes, [0xe3cd_4767, 0xce05_1843, 0xf167_e5cf]);
}

#[cfg(feature = "cli")]
#[test]
fn the_command_names_the_option_that_makes_the_board() {
    let generate = |options: &str| {
        std::process::Command::new(env!("CARGO_BIN_EXE_minehint"))
            .args("generate -f grid --seed 1 --rows 100 --columns 100 --mines 3500".split(' '))
            .args(options.split(' '))
            .output()
            .unwrap()
    };
    let refusal = generate("--start 4,4 --no-guess");
    assert_eq!(refusal.status.code(), Some(2));
    assert!(refusal.stderr.ends_with(b"help: --move-mines reaches denser boards\n"));
    let board = generate("--start 4,4 --no-guess --move-mines").stdout;
    assert_eq!(String::from_utf8(board).unwrap(), moved(100, 100, 3500, (3, 3), 1)[0].to_string());
}
