//! Guesses what a line of output is meant to be, however wrong it is.

use minehint::{Format, Hint};

use super::spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Row,
    /// The line ends in a well-formed title, which starts at this byte and has this number.
    Title {
        start: usize,
        number: u64,
    },
    /// A misspelled title, such as `Case 1`.
    NearTitle {
        number: Option<u64>,
    },
    /// A prompt, debug output or the like.
    Text,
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
        return title;
    }
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() && !is_symbol(format, byte);
    let has_word =
        text.windows(2).any(|pair| pair[0] != pair[1] && pair.iter().all(|&b| is_letter(b)));
    let marks = text.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
    if has_word
        || text.contains(&b'=')
        || text[0] == b'['
        || (marks != width && 2 * symbols < marks)
    {
        Kind::Text
    } else {
        Kind::Row
    }
}

fn is_symbol(format: Format, byte: u8) -> bool {
    byte.is_ascii_digit()
        || [format.symbol(Hint::Mine), format.safe_symbol()].contains(&byte.into())
}

fn title(format: Format, line: &[u8]) -> Option<Kind> {
    let line = line.trim_ascii_end();
    let mut numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let number = numbers.next_back().and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
    let proper = format.title(number.unwrap_or(0))?;
    if let (Some(number), Some(before)) = (number, line.strip_suffix(proper.as_bytes())) {
        return Some(Kind::Title { start: before.len(), number });
    }
    let lower = line.to_ascii_lowercase();
    let words: Vec<_> =
        lower.split(|byte| !byte.is_ascii_alphabetic()).filter(|w| !w.is_empty()).collect();
    let is_near = match words[..] {
        [] => number.is_some() && lower.trim_ascii().starts_with(b"#"),
        [b"field" | b"case"] => true,
        [word] => {
            number.is_some() && (lower.contains(&b'#') || (word.len() > 3 && lower.ends_with(b":")))
        }
        [first, second] => {
            number.is_some() && (first == b"field" || lower.contains(&b'#')) && second.len() > 1
        }
        _ => false,
    };
    (is_near && numbers.next().is_none() && !lower.contains(&b'='))
        .then_some(Kind::NearTitle { number })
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
    (is_row && has_text && (format.safe_symbol() == ' ' || line.get(start) != Some(&b' ')))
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
    if format.safe_symbol() == ' ' {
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
