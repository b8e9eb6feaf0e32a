//! A solution to UVa 10189 that makes the mistakes named on its command line, to try `judge` on.
//!
//! ```text
//! cargo install --path . --example faulty
//! minehint judge -- faulty edges-wrap blank-after-last
//! ```
//!
//! It knows each cause by its id, and also `counts-while-reading` and `no-eights`.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mistakes: Vec<String> = std::env::args().skip(1).collect();
    let has = |name: &str| mistakes.iter().any(|mistake| mistake == name);
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut words = input.split_whitespace();
    let mut out = BufWriter::new(io::stdout());

    let mut text = String::new();
    let mut array = [[false; 102]; 102];
    for number in 1.. {
        if has("stray-text") {
            text += "Enter the size:\n";
        }
        let mut size = || words.next().and_then(|word| word.parse::<usize>().ok());
        let (Some(mut rows), Some(mut columns)) = (size(), size()) else { break };
        if rows == 0 && !has("terminator-as-field") || number > 1 && has("first-field-only") {
            break;
        }
        let mut cells =
            words.by_ref().take(rows).flat_map(str::chars).collect::<Vec<_>>().into_iter();
        if has("rows-columns-swapped") {
            (rows, columns) = (columns, rows);
        }
        if rows > 50 && has("size-limit") {
            eprintln!("index 50 is out of bounds");
            std::process::exit(1);
        }
        if !has("stale-field") {
            array = [[false; 102]; 102];
        }
        for row in &mut array[1..=rows] {
            row[1..=columns].fill_with(|| cells.next() == Some('*'));
        }

        text += &heading(number, &has);
        for row in 1..=rows {
            for column in 1..=columns.saturating_sub(has("cells-dropped").into()) {
                text.push(square(&array, (rows, columns), (row, column), &has));
            }
            text += if has("trailing-space") { " \n" } else { "\n" };
        }
        if has("blank-after-last") {
            text += "\n";
        }
    }
    let text = if has("no-final-newline") { text.trim_end() } else { &text };
    out.write_all(text.as_bytes())?;
    out.flush()
}

fn heading(number: usize, has: &dyn Fn(&str) -> bool) -> String {
    let between = number > 1 && !has("no-blank-between") && !has("blank-after-last");
    let gap = if between || number == 1 && has("blank-before-first") { "\n" } else { "" };
    let number = number - usize::from(has("wrong-number"));
    match (has("no-title"), has("wrong-title")) {
        (true, _) => gap.to_string(),
        (_, true) => format!("{gap}Field {number}:\n"),
        _ => format!("{gap}Field #{number}:\n"),
    }
}

/// The field lies in `array` from index 1 on, with a border around it.
fn square(
    array: &[[bool; 102]],
    (rows, columns): (usize, usize),
    (row, column): (usize, usize),
    has: &dyn Fn(&str) -> bool,
) -> char {
    if array[row][column] {
        return '*';
    }
    let wrapped =
        |index: usize, last: usize| if index == 0 && has("edges-wrap") { last } else { index };
    let mut count = 0;
    for r in row - 1..=row + usize::from(!has("counts-while-reading")) {
        for c in column - 1..=column + 1 {
            let forgotten = (r, c) == (row + 1, column - 1) && has("missing-neighbours");
            count += u8::from(array[wrapped(r, rows)][wrapped(c, columns)] && !forgotten);
        }
    }
    match count {
        0 if has("dots-left") => '.',
        8 if has("no-eights") => '7',
        _ => char::from(b'0' + count),
    }
}
