//! Cuts an output into labelled pieces. This is the one place that says what kind a line is.
//!
//! A piece is a line, except that a title is cut free from whatever shares its line.

use std::ops::{Range, RangeInclusive};

use super::Profile;
use crate::format::Dialect;

/// A prompt may have the title's word in it. The title itself is looked for this far behind that.
const LONGEST_PROMPT: usize = 200;

#[derive(Clone, Debug)]
pub struct Piece {
    /// The lines before this one.
    pub line: usize,
    /// Its text, without the line end.
    pub span: Range<usize>,
    pub kind: Kind,
    pub has_line_end: bool,
    /// How many squares it may hold. Where spaces are squares, the last ones cannot be seen.
    pub widths: RangeInclusive<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    /// Nothing but white space, which some programs print for a row of zeros.
    Spaces,
    /// The title's first word, and perhaps a number.
    Title,
    /// It has no word in it, so it may be a row.
    Symbols,
    Words,
}

impl Piece {
    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Empty | Kind::Spaces)
    }
}

pub fn cut(dialect: &Dialect, profile: &Profile, text: &[u8]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (line, whole) in text.split_inclusive(|&byte| byte == b'\n').enumerate() {
        let bare = whole.strip_suffix(b"\n").map(|bare| bare.strip_suffix(b"\r").unwrap_or(bare));
        let mut at = start;
        let end = start + bare.unwrap_or(whole).len();
        let mut push = |span: Range<usize>, is_title: bool| {
            let has_line_end = span.end == end && bare.is_some();
            let (kind, widths) = label(dialect, profile, text, span.clone());
            let kind = if is_title { Kind::Title } else { kind };
            pieces.push(Piece { line, span, kind, has_line_end, widths });
        };
        while let Some(title) = find_title(dialect, &text[at..end]) {
            if title.start > 0 {
                push(at..at + title.start, false);
            }
            push(at + title.start..at + title.end, true);
            at += title.end;
        }
        if at < end || at == start {
            push(at..end, false);
        }
        start += whole.len();
    }
    pieces
}

fn label(
    dialect: &Dialect,
    profile: &Profile,
    text: &[u8],
    span: Range<usize>,
) -> (Kind, RangeInclusive<usize>) {
    let cells = profile.cells(text, span.clone());
    let cells = || cells.iter().map(|cell| &text[cell.clone()]);
    let is_letter =
        |byte: &u8| (byte.is_ascii_alphabetic() || !byte.is_ascii()) && !dialect.is_symbol(*byte);
    let mut words =
        cells().filter(|&cell| cell != profile.symbols.mine && cell.iter().any(is_letter));
    // One letter may be a symbol, however often it comes.
    let has_word = words.next().is_some_and(|first| {
        first.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1
            || words.any(|other| other != first)
    });
    let kind = match &text[span] {
        [] => Kind::Empty,
        line if line.trim_ascii().is_empty() => Kind::Spaces,
        _ if has_word => Kind::Words,
        _ => Kind::Symbols,
    };
    let visible = cells().rposition(|cell| cell != b" ").map_or(0, |last| last + 1);
    let may_be_trimmed = dialect.has_space_squares() && profile.spelling.has_space_squares();
    (kind, visible..=if may_be_trimmed { usize::MAX } else { cells().len() })
}

/// Where `line` has the format's title, however that is spaced, capitalised or numbered.
fn find_title(dialect: &Dialect, line: &[u8]) -> Option<Range<usize>> {
    let title = dialect.title.as_ref()?;
    let before = title.before.as_bytes();
    let after = title.after.as_deref().unwrap_or("").as_bytes();
    let mut words = before.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let word = words.find(|word| word.len() > 1)?;
    let find = |part: &[u8], most: usize| {
        let at = line
            .windows(part.len())
            .take(most)
            .position(|found| found.eq_ignore_ascii_case(part))?;
        Some(at..at + part.len())
    };
    let found = find(word, usize::MAX)?;
    let (found, is_whole) =
        find(before, found.end + LONGEST_PROMPT).map_or((found, false), |all| (all, true));
    let skip = |from: usize, most: usize, is_wanted: fn(&u8) -> bool| {
        from + line[from..].iter().take(most).take_while(|byte| is_wanted(byte)).count()
    };
    // Letters in front belong to a misspelled title, as in "Minefield". In front of a right one
    // they are the end of a prompt.
    let letters = line[..found.start].iter().rev().take_while(|b| b.is_ascii_alphabetic());
    let start = found.start - if line[found.clone()] == *before { 0 } else { letters.count() };
    let start = if line[..start].trim_ascii().is_empty() { 0 } else { start };

    // In the middle of a line, the word alone is likelier to be part of a sentence.
    if start > 0 && !is_whole {
        return None;
    }

    let number_start = skip(found.end, 4, |byte| !byte.is_ascii_alphanumeric());
    let number_end = skip(number_start, usize::MAX, u8::is_ascii_digit);
    let end = number_end + after.len();
    if number_start == number_end {
        let is_short = line.len() <= before.len() + after.len() + 8;
        let has_sign = is_whole && before.last().is_some_and(u8::is_ascii_punctuation);
        (start == 0 && (is_short || has_sign)).then_some(0..line.len())
    } else if !after.is_empty()
        && line[number_end..].starts_with(after)
        && !line[end..].trim_ascii().is_empty()
    {
        Some(start..end)
    } else {
        (line.len() <= end + 4).then_some(start..line.len())
    }
}
