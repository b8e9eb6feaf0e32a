//! Writes as many bytes as its argument says, and does nothing else. No solution can be faster.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let count = std::env::args().nth(1).and_then(|count| count.parse::<usize>().ok());
    let mut left = count.ok_or_else(|| io::Error::other("usage: write_only BYTES"))?;
    // A chunk that ends in a line feed goes straight through the line buffer of standard output.
    let chunk = vec![b'\n'; left.min(256 * 1024)];
    while left > 0 {
        let count = left.min(chunk.len());
        io::stdout().write_all(&chunk[..count])?;
        left -= count;
    }
    Ok(())
}
