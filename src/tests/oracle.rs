//! The job done plainly, with the formats spelled out afresh, for the tests to compare with.

pub type Mines = Vec<Vec<bool>>;

/// The number of mines around a square, or `None` for a mine.
pub fn hint(mines: &Mines, row: usize, column: usize) -> Option<u8> {
    let around = |center: usize| center.saturating_sub(1)..=center + 1;
    let squares = around(row).flat_map(|r| around(column).map(move |c| (r, c)));
    let count = squares.filter(|&(r, c)| mines.get(r).and_then(|row| row.get(c)) == Some(&true));
    (!mines[row][column]).then(|| count.count() as u8)
}

/// The mine, the safe square, and what stands between cells.
pub fn symbols(format: &str) -> (&'static str, &'static str, &'static str) {
    match format {
        "codingame" => ("b", "o", " "),
        "atcoder" => ("#", ".", ""),
        "codingame-reverse" => ("x", ".", ""),
        "noip" => ("*", "?", ""),
        "exercism" => ("*", " ", ""),
        _ => ("*", ".", ""),
    }
}

/// What stands above the rows of the field at `index`.
pub fn size_line(format: &str, index: usize, mines: &Mines) -> String {
    match format {
        "grid" if index > 0 => "\n".into(),
        "grid" | "exercism" => String::new(),
        "codingame" => format!("{}\n", mines.len()),
        "codingame-reverse" => format!("{}\n{}\n", mines[0].len(), mines.len()),
        _ => format!("{} {}\n", mines.len(), mines[0].len()),
    }
}

pub fn input(format: &str, fields: &[Mines]) -> String {
    let (mine, safe, between) = symbols(format);
    let mut text = String::new();
    for (index, mines) in fields.iter().enumerate() {
        text += &size_line(format, index, mines);
        for row in mines {
            let cells: Vec<_> =
                row.iter().map(|&is_mine| if is_mine { mine } else { safe }).collect();
            text += &(cells.join(between) + "\n");
        }
    }
    if matches!(format, "uva" | "baekjoon") {
        text += "0 0\n";
    }
    text
}

pub fn answer(format: &str, fields: &[Mines]) -> String {
    let (mine, _, between) = symbols(format);
    let mut text = String::new();
    for (index, mines) in fields.iter().enumerate() {
        if index > 0 && format != "baekjoon" {
            text += "\n";
        }
        if format == "uva" {
            text += &format!("Field #{}:\n", index + 1);
        }
        for row in 0..mines.len() {
            let cell = |column| match hint(mines, row, column) {
                None | Some(0) if format == "codingame-reverse" => ".".to_string(),
                None => mine.to_string(),
                Some(0) if format == "exercism" => " ".to_string(),
                Some(count) => count.to_string(),
            };
            text += &((0..mines[row].len()).map(cell).collect::<Vec<_>>().join(between) + "\n");
        }
    }
    text
}
