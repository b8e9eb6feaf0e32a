//! Lays or removes one mine in the text of an input, and leaves all else as it was typed.
//!
//! Titles and size lines may hold the symbols of squares too. Only the reader knows which is which,
//! so symbols are changed on trial, and the text is read again.

use minehint::{Dialect, Field};
use minehint_wasm::{Refusal, dialect, fields, plain_refusal};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn toggle(
    input: &str,
    format: &str,
    index: usize,
    row: usize,
    column: usize,
) -> Result<String, Refusal> {
    let dialect = dialect(format)?;
    let read = |text: &str| fields(text.as_bytes(), &dialect, index + 1);
    let before = read(input)?;
    let lost = || plain_refusal("that square cannot be changed here; change it in the input");
    let field = before.get(index).filter(|field| row < field.rows() && column < field.columns());
    let wanted =
        field.ok_or_else(lost)?.columns() * row + column + squares(&before[..index]).count();

    let mut changes = changes(input, &dialect);
    let mut passed_over = wanted;
    while let Some((span, text)) = changes.nth(passed_over) {
        let changed = [&input[..span.start], &text, &input[span.end..]].concat();
        passed_over = match read(&changed).ok().and_then(|after| only_difference(&before, &after)) {
            Some(square) if square == wanted => return Ok(changed),
            Some(square) => wanted.saturating_sub(square + 1),
            None => 0,
        };
    }
    Err(lost())
}

/// For each thing that looks like a square, its place and what would make it the other kind.
fn changes(
    input: &str,
    dialect: &Dialect,
) -> impl Iterator<Item = (std::ops::Range<usize>, String)> {
    let [mine, safe] = dialect.input_symbols();
    input.char_indices().flat_map(move |(at, found)| {
        let texts = match found {
            _ if found == mine => vec![safe.into()],
            _ if found == safe || found.eq_ignore_ascii_case(&safe) => vec![mine.into()],
            _ if found.eq_ignore_ascii_case(&mine) => vec![safe.into()],
            '…' if safe == '.' => {
                vec![format!("{mine}.."), format!(".{mine}."), format!("..{mine}")]
            }
            '·' if safe == ' ' => vec![mine.into()],
            _ => Vec::new(),
        };
        texts.into_iter().map(move |text| (at..at + found.len_utf8(), text))
    })
}

fn squares(fields: &[Field]) -> impl Iterator<Item = bool> {
    fields.iter().flat_map(|field| {
        let columns = field.columns();
        (0..field.rows() * columns).map(move |at| field[(at / columns, at % columns)])
    })
}

/// The number of the square, counted through all fields, if nothing else differs.
fn only_difference(before: &[Field], after: &[Field]) -> Option<usize> {
    let size = |field: &Field| (field.rows(), field.columns());
    if !before.iter().map(size).eq(after.iter().map(size)) {
        return None;
    }
    let pairs = squares(before).zip(squares(after)).enumerate();
    let mut differences = pairs.filter(|(_, (old, new))| old != new).map(|(at, _)| at);
    differences.next().filter(|_| differences.next().is_none())
}
