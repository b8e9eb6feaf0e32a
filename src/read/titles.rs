//! Tells a title from a line that may be a row, a size line, or a damaged one of these.

use super::line::{Ending, Line};
use super::size;
use crate::format::{Dialect, Format};

/// What a word is replaced with, so that its letters are not taken for cells.
const WORD: u8 = 0;

/// The index of the first of `lines` that must not be skipped.
///
/// A title has a word, and no cells but as punctuation. A line with no word, or with a size in it,
/// may be the damaged top of the field. It is a title only `above_size`, when a size line follows.
pub(super) fn first_data(lines: &[Line<'_>], dialect: &Dialect, above_size: bool) -> Option<usize> {
    let mut after_size = false;
    lines.iter().position(|line| {
        let text = &line.bytes[line.content()];
        let (size, worded) = (first_size(text), without_words(text, dialect));
        let is_title = if worded.contains(&WORD) {
            let is_doubtful = size.is_some() || text[0].is_ascii_digit();
            !has_loose_cells(&worded, dialect, above_size) && (above_size || !is_doubtful)
        } else {
            above_size && !after_size && size != Some(0) && is_ornament(text)
        };
        after_size |= size.is_some();
        !is_title
    })
}

pub(super) fn has_word(text: &[u8], dialect: &Dialect) -> bool {
    without_words(text, dialect).contains(&WORD)
}

/// `text` with [`WORD`] for each run of letters that differ, and are not all some format's cells.
fn without_words(text: &[u8], dialect: &Dialect) -> Vec<u8> {
    let dialects: Vec<_> = Format::ALL.iter().map(|format| format.dialect()).collect();
    let is_cell = |letter: &char| {
        letter.is_ascii()
            && dialects.iter().chain([dialect]).any(|d| d.cell(*letter as u8).is_some())
    };
    // A word shows early, and a row may be very long.
    let start = String::from_utf8_lossy(&text[..text.len().min(4096)]).replace('…', "...");
    let characters: Vec<char> = start.chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic());
    let is_word = |run: &[char]| run.iter().any(|c| *c != run[0]) && !run.iter().all(is_cell);
    let worded = runs.flat_map(|run| if is_word(run) { &[WORD as char] } else { run });
    let mut worded = worded.collect::<String>().into_bytes();
    worded.extend(text.get(4096..).unwrap_or_default());
    worded
}

/// Whether there are cells beyond a heading's `#`, `**emphasis**`, a full stop or an ellipsis.
fn has_loose_cells(worded: &[u8], dialect: &Dialect, above_size: bool) -> bool {
    let hashes = worded.iter().take_while(|&&byte| byte == b'#').count();
    let text = if worded.get(hashes) == Some(&b' ') { &worded[hashes..] } else { worded };
    let is_cell = |byte: &u8| dialect.cell(*byte).is_some();
    let (mut loose, mut before) = (Vec::new(), b' ');
    for run in text.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
        let is_punctuation = match *run {
            [stop] if stop == dialect.safe => before == WORD || before.is_ascii_alphanumeric(),
            _ => run == [dialect.safe; 3] && before == WORD,
        };
        if is_cell(&run[0]) && !is_punctuation {
            loose.push(run);
        }
        before = run[run.len() - 1];
    }
    match loose[..] {
        [] => false,
        // As in "Problem B".
        [[lone]] => !lone.is_ascii_alphanumeric(),
        [open, close] if open == close && open.iter().all(|&byte| byte == b'*') => {
            let rest = text.iter().skip_while(|&&byte| byte != b'*').skip(open.len());
            let inside: Vec<_> = rest.copied().take_while(|&byte| byte != b'*').collect();
            // Stars that stand apart from their word may be a row with a remark in it.
            !inside.contains(&WORD) || (inside.trim_ascii() != inside && !above_size)
        }
        _ => true,
    }
}

/// Where two numbers stand as in a size line.
fn first_size(text: &[u8]) -> Option<usize> {
    let line = Line { number: 0, bytes: text, ending: Ending::None };
    let mut starts = (0..text.len()).filter(|&at| at == 0 || !text[at - 1].is_ascii_digit());
    starts.find(|&at| size::numbers(&line, at).is_some_and(|numbers| numbers.second.is_some()))
}

/// Whether a line with no word is a rule or a number, and not a row in unknown symbols.
fn is_ornament(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    text.is_ascii() || text.chars().all(|character| text.starts_with(character))
}
