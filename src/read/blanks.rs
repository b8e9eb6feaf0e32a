//! Blanks that may be squares.
//!
//! With no size line, ` * ` could be a mine in a margin or a mine between two safe squares. Blanks
//! are taken for padding only once the input has shown that it writes its safe squares out.

use memchr::memchr;

use super::line::Line;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Dialect;

#[derive(Debug, Default)]
pub(super) struct Blanks {
    /// Whether blanks are known to be padding.
    pub harmless: bool,
    /// The refusal of the first blank, in case that never becomes known.
    first: Option<Error>,
}

impl Blanks {
    pub fn see_line(&mut self, line: &Line<'_>, dialect: &Dialect) {
        if self.harmless || self.first.is_some() || line.is_fence(dialect) {
            return;
        }
        let Some(at) = first_blank(line, dialect) else { return };
        let message = "a blank that may be a square, in a field with no size and no safe square";
        let help =
            format!("write {:?} for a safe square, or remove the blanks", dialect.safe as char);
        self.first = Some(line.error(ErrorKind::EmptyCell, at..at, message).with_help(help));
    }

    #[inline]
    pub fn see_rows(&mut self, rows: &[u8], dialect: &Dialect) {
        self.harmless = self.harmless || memchr(dialect.safe, rows).is_some();
    }

    /// Refuses a field that has ended with its blanks still in doubt.
    pub fn settle(&mut self) -> Result<()> {
        self.first.take().filter(|_| !self.harmless).map_or(Ok(()), Err)
    }

    /// Rows seem to differ in length when their blanks are squares.
    pub fn explain(&self, error: Error) -> Error {
        if self.first.is_some() && !self.harmless && error.kind() == ErrorKind::RowLength {
            error.with_help("blanks are not read as squares here")
        } else {
            error
        }
    }
}

fn first_blank(line: &Line<'_>, dialect: &Dialect) -> Option<usize> {
    let content = line.content();
    let is_blank = |&at: &usize| match line.bytes[at] {
        byte if !content.contains(&at) => byte != b'"',
        b' ' if dialect.spaced => line.bytes[at - 1] == b' ',
        // 0xC2 starts a no-break space.
        b' ' | 0xC2 => dialect.cell(line.bytes[at.saturating_sub(1)]).is_some(),
        _ => false,
    };
    (0..line.bytes.len()).find(is_blank)
}
