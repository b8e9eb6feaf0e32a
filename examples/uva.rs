//! A plain solution to UVa 10189. It uses only `std`, so it can be pasted into a judge.

use std::io::{self, BufRead, BufWriter, Write};

fn main() -> io::Result<()> {
    let stdin = io::stdin();
    let mut lines = stdin.lock().lines();
    let mut out = BufWriter::new(io::stdout());
    let mut number = 0;

    while let Some(line) = lines.next() {
        let size: Vec<usize> = line?.split_whitespace().filter_map(|n| n.parse().ok()).collect();
        let (rows, columns) = match size[..] {
            [rows, columns] if rows > 0 && columns > 0 => (rows, columns),
            _ => break, // "0 0" ends the input, and is no field.
        };
        let mut field = Vec::new();
        for row in lines.by_ref().take(rows) {
            field.push(row?.into_bytes());
        }

        // The empty line goes between fields, so none follows the last one.
        if number > 0 {
            writeln!(out)?;
        }
        number += 1;
        writeln!(out, "Field #{number}:")?;
        for row in 0..rows {
            let mut answer: Vec<u8> =
                (0..columns).map(|column| hint(&field, row, column)).collect();
            answer.push(b'\n');
            out.write_all(&answer)?;
        }
    }
    out.flush()
}

/// A mine stays a mine; a safe square becomes the number of mines around it.
fn hint(field: &[Vec<u8>], row: usize, column: usize) -> u8 {
    if field[row][column] == b'*' {
        return b'*';
    }
    let mut digit = b'0';
    for r in row.saturating_sub(1)..row + 2 {
        for c in column.saturating_sub(1)..column + 2 {
            // `get` gives nothing beyond the last row or column.
            if field.get(r).and_then(|cells| cells.get(c)) == Some(&b'*') {
                digit += 1;
            }
        }
    }
    digit
}
