//! Guesses what a line of output is meant to be, however wrong it is.

use minehint::{Format, Hint};

use super::spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Row,
    Title(Title),
    /// A prompt, debug output or the like.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Title {
    /// Where it starts in the line, which is after any prompt.
    pub start: usize,
    pub number: Option<u64>,
    /// Whether it is spelled as the format has it, unlike `Case 1`.
    pub is_proper: bool,
}

/// What `line` is, where rows have `width` squares.
pub fn kind(format: Format, line: &[u8], width: usize) -> Kind {
    let text = line.trim_ascii();
    if text.is_empty() {
        return Kind::Blank;
    }
    let symbols = text.iter().filter(|&&byte| is_symbol(format, byte)).count();
    if symbols == text.len() {
        return Kind::Row;
    }
    if let Some(title) = title(format, line) {
        return Kind::Title(title);
    }
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() && !is_symbol(format, byte);
    let has_word =
        text.windows(2).any(|pair| pair[0] != pair[1] && pair.iter().all(|&b| is_letter(b)));
    let marks = text.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
    let is_debug_output = text.contains(&b'=') || text[0] == b'[';
    let is_mostly_foreign = marks != width && 2 * symbols < marks;
    if has_word || is_debug_output || is_mostly_foreign { Kind::Text } else { Kind::Row }
}

fn is_symbol(format: Format, byte: u8) -> bool {
    byte.is_ascii_digit()
        || [format.symbol(Hint::Mine), format.safe_symbol()].contains(&byte.into())
}

fn title(format: Format, line: &[u8]) -> Option<Title> {
    let line = line.trim_ascii_end();
    let digits = numbers(line).next_back();
    let number = digits.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
    let proper = format.title(number.unwrap_or(0))?;
    if let Some(before) = line.strip_suffix(proper.as_bytes()) {
        let start = if before.trim_ascii().is_empty() { 0 } else { before.len() };
        return Some(Title { start, number, is_proper: start == before.len() });
    }
    let prompt_end = line.windows(2).rposition(|pair| b":>?".contains(&pair[0]) && pair[1] == b' ');
    let mut starts = [0].into_iter().chain(prompt_end.map(|end| end + 2));
    starts.find(|&start| resembles_title(&line[start..])).map(|start| Title {
        start,
        number,
        is_proper: false,
    })
}

fn resembles_title(text: &[u8]) -> bool {
    let text = text.trim_ascii().to_ascii_lowercase();
    let words: Vec<_> =
        text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has_sign = text.contains(&b'#');
    let resembles = match (&words[..], numbers(&text).count()) {
        ([b"field" | b"case"], numbers) => numbers < 2 || has_sign,
        ([], 1) => text.starts_with(b"#"),
        ([word], 1) => has_sign || (word.len() > 3 && text.ends_with(b":")),
        ([first, _], 1) => has_sign || first == b"field",
        _ => false,
    };
    resembles && !text.contains(&b'=')
}

fn numbers(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// Where the row starts, if `line` is a prompt with a row of `width` squares after it.
pub fn row_after_prompt(format: Format, line: &[u8], width: usize) -> Option<usize> {
    let prompt_end =
        line.iter().rposition(|&byte| b":>?".contains(&byte) && !is_symbol(format, byte))?;
    let len = line_len(format, width);
    let start = (prompt_end + 1..=prompt_end + 2).rev().find(|&start| {
        line.get(start..).is_some_and(|row| row.len() == len || row.trim_ascii_end().len() == len)
    })?;
    let is_row = line[start..].iter().all(|&byte| byte == b' ' || is_symbol(format, byte));
    let has_text = line[..start].iter().any(|byte| byte.is_ascii_alphabetic() || *byte == b'>');
    (is_row && has_text && (spelling::spaces_are_squares(format) || line.get(start) != Some(&b' ')))
        .then_some(start)
}

pub fn line_len(format: Format, width: usize) -> usize {
    (width * spelling::step(format)).saturating_sub(usize::from(format.is_spaced()))
}

/// A printed row, taken apart.
pub struct Row {
    pub squares: Vec<u8>,
    pub trailing_space: bool,
    /// Whether white space within it is other than the format's.
    pub respaced: bool,
}

pub fn row(format: Format, line: &[u8], width: usize) -> Row {
    let len = line_len(format, width);
    let trimmed = line.trim_ascii_end();
    // A space where a square belongs is a square, right or wrong.
    let has_squares =
        line.get(trimmed.len()..len).is_some_and(|rest| rest.iter().all(|&b| b == b' '));
    let body = if has_squares { &line[..len] } else { trimmed };
    let mut squares: Vec<u8> = body.iter().copied().step_by(spelling::step(format)).collect();
    if spelling::spaces_are_squares(format) {
        squares.resize(squares.len().max(width), b' ');
    } else if body.len() != len || spelling::line(format, &squares) != body {
        squares = body.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    }
    Row {
        trailing_space: body.len() < line.len(),
        respaced: spelling::line(format, &squares) != body,
        squares,
    }
}
