//! What stands above each answer: the empty line and the title, where the format has them.

use std::ops::Range;

use crate::format::{BlankLines, Dialect};
use crate::read::Text;

/// Most headings fit in this many bytes, which are copied in one step.
const SHORT: usize = 32;

/// The next answer's heading. The number stays text and is counted up in place, because formatting
/// it anew would cost more than a small field does.
#[derive(Debug)]
pub(super) struct Heading {
    text: Text,
    /// Where the number is. The range is `0..0` if there is none.
    digits: Range<usize>,
    /// Whether the empty line has yet to be put in front, which happens after the first answer.
    gap_due: bool,
}

impl Heading {
    /// The heading of the field with this `number`.
    pub fn new(dialect: &Dialect, number: u64) -> Self {
        let (mut text, has_gaps) = (Text::default(), dialect.blank_lines == BlankLines::Between);
        text.push(if has_gaps && number > 1 { b"\n" } else { b"" });
        let start = text.len();
        if let Some(title) = dialect.title(number) {
            text.push((title + "\n").as_bytes());
        }
        let numbered = dialect.title.as_ref().filter(|title| title.after.is_some());
        let start = numbered.map(|title| start + title.before.len());
        let digits = start.map_or(0..0, |start| start..start + number.to_string().len());
        Self { text, digits, gap_due: has_gaps && number == 1 }
    }

    /// Appends the heading to `text`, and moves on to the next.
    #[inline(always)]
    pub fn append_to(&mut self, text: &mut Text) {
        if self.text.len() <= SHORT {
            text.spare(SHORT)[..SHORT].copy_from_slice(&self.text.padded(0)[..SHORT]);
            text.accept(self.text.len());
        } else {
            text.push(&self.text);
        }
        if std::mem::take(&mut self.gap_due) {
            self.insert(0, b'\n');
            let shift = usize::from(!self.digits.is_empty());
            self.digits = self.digits.start + shift..self.digits.end + shift;
        }
        match self.text.padded_mut(0).get_mut(self.digits.end.wrapping_sub(1)) {
            Some(units @ b'0'..=b'8') => *units += 1,
            Some(_) => self.carry(),
            None => {}
        }
    }

    #[inline(never)]
    fn carry(&mut self) {
        for digit in self.text.padded_mut(0)[self.digits.clone()].iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.insert(self.digits.start, b'1');
        self.digits.end += 1;
    }

    #[cold]
    fn insert(&mut self, at: usize, byte: u8) {
        self.text.push(&[byte]);
        self.text[at..].rotate_right(1);
    }
}
