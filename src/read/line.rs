//! One line of input, and errors that point into it.

use std::ops::Range;

use crate::error::{Error, ErrorKind, Position, Snippet};
use crate::format::Dialect;
use crate::words::{characters, shown};

pub(super) const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];

/// How many columns of the line an excerpt shows before the marked place, and in all.
const EXCERPT_LEAD: usize = 44;
const EXCERPT_WIDTH: usize = 64;
const CUT: &str = "[…]";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Lf,
    /// CR, whether or not LF follows.
    Cr,
    /// Ctrl-Z, with which DOS closes a file.
    CtrlZ,
    /// The input ends here.
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: u64,
    /// The line without its ending.
    pub bytes: &'a [u8],
    pub ending: Ending,
}

impl Line<'_> {
    /// The first place from `at` on that is not a separator.
    #[inline]
    pub fn skip_separators(&self, mut at: usize) -> usize {
        loop {
            match self.bytes[at..] {
                [b' ' | b'\t' | b',' | b';' | b'"', ..] => at += 1,
                [first, second, ..] if [first, second] == NO_BREAK_SPACE => at += 2,
                _ => return at,
            }
        }
    }

    /// Whether this opens or closes a block of code in Markdown.
    pub fn is_fence(&self, dialect: &Dialect) -> bool {
        let Some(rest) = self.bytes.trim_ascii().strip_prefix(b"```") else { return false };
        dialect.cell(b'`').is_none()
            && rest.iter().all(|&byte| byte.is_ascii_alphabetic() || b"` ".contains(&byte))
    }

    /// What lies between the separators at either end. It is empty for a blank line.
    #[inline]
    pub fn content(&self) -> Range<usize> {
        let (start, mut end) = (self.skip_separators(0), self.bytes.len());
        loop {
            match self.bytes[start..end] {
                [.., b' ' | b'\t' | b',' | b';' | b'"'] => end -= 1,
                [.., first, second] if [first, second] == NO_BREAK_SPACE => end -= 2,
                _ => return start..end,
            }
        }
    }

    /// The character at `at`, or the byte there if it starts none. It is `None` at the end.
    pub fn character(&self, at: usize) -> Option<Result<char, u8>> {
        characters(&self.bytes[at..self.bytes.len().min(at + 4)]).next()
    }

    /// What stands at `at`, in words that are safe to print.
    pub fn describe(&self, at: usize) -> String {
        match self.character(at) {
            None => "the end of the line".into(),
            Some(Ok(found)) if found.is_ascii() => format!("{found:?}"),
            Some(Ok(found)) => format!("{found:?} (U+{:04X})", u32::from(found)),
            Some(Err(byte)) => format!("the byte 0x{byte:02X}"),
        }
    }

    pub fn column(&self, at: usize) -> u64 {
        characters(&self.bytes[..at]).count() as u64 + 1
    }

    /// An error at a character, with help if that comes from how the file was typed or saved.
    pub fn unexpected(&self, kind: ErrorKind, at: usize, message: String) -> Error {
        let error = self.error(kind, at..at, message);
        match self.character(at) {
            Some(Err(_)) => {
                error.with_help("the file is not UTF-8; save it as UTF-8 or as plain ASCII")
            }
            Some(Ok('！'..='～' | '\u{3000}')) => {
                error.with_help("this is a full-width character; type the input in plain ASCII")
            }
            _ => error,
        }
    }

    /// An error that marks `span`, or the character at its start if it is empty.
    #[cold]
    pub fn error(&self, kind: ErrorKind, span: Range<usize>, message: impl Into<String>) -> Error {
        let position = Position { line: self.number, column: self.column(span.start) };
        let skipped = (position.column as usize - 1).saturating_sub(EXCERPT_LEAD);
        let mut lead: Vec<_> =
            characters(&self.bytes[..span.start]).skip(skipped).map(shown).collect();
        let mut width: usize = lead.iter().map(|text| text.chars().count()).sum();
        let mut excerpt = String::from(if skipped > 0 || width > EXCERPT_LEAD { CUT } else { "" });
        while width > EXCERPT_LEAD {
            width -= lead.remove(0).chars().count();
        }
        excerpt.extend(lead);

        let mut mark = excerpt.len()..excerpt.len();
        let mut at = span.start;
        for character in characters(&self.bytes[span.start..]) {
            if width >= EXCERPT_WIDTH {
                excerpt.push_str(CUT);
                break;
            }
            let text = shown(character);
            width += text.chars().count();
            excerpt.push_str(&text);
            if at == span.start || at < span.end {
                mark.end = excerpt.len();
            }
            at += character.map_or(1, char::len_utf8);
        }
        Error::new(kind, message).at(Snippet { position, excerpt, mark })
    }
}
