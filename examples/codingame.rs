//! A plain solution to CodinGame's Minesweeper clash. It uses only `std`, ready to be pasted.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut words = input.split_whitespace();
    let side: usize = words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
    let mines: Vec<bool> = words.map(|cell| cell == "b").collect();

    let mut out = BufWriter::new(io::stdout());
    for row in 0..side {
        for column in 0..side {
            // The three by three squares around this one, cut off at the edges.
            let mut digit = b'0';
            for r in row.saturating_sub(1)..side.min(row + 2) {
                for c in column.saturating_sub(1)..side.min(column + 2) {
                    digit += u8::from(mines[r * side + c]);
                }
            }
            let cell = if mines[row * side + column] { b'b' } else { digit };
            let after = if column + 1 < side { b' ' } else { b'\n' };
            out.write_all(&[cell, after])?;
        }
    }
    out.flush()
}
