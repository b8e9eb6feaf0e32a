//! What stands above each answer: the empty line and the title, where the format has them.

use crate::format::{BlankLines, Dialect};
use crate::read::Text;

/// Most headings fit in this many bytes, which are copied in one step.
const SHORT: usize = 32;

/// The next answer's heading. The number stays text and is counted up in place, because formatting
/// it anew would cost more than a small field does.
#[derive(Debug)]
pub(super) struct Heading {
    /// The longest title fits with a number of 20 digits, and a `u8` is always a valid index.
    bytes: [u8; 256],
    len: u8,
    /// Where the number's first and last digit are, if there is one.
    digits: Option<(u8, u8)>,
    /// Whether the empty line has yet to be put in front, which happens after the first answer.
    gap_due: bool,
}

impl Heading {
    /// The heading of the field with this `number`.
    pub fn new(dialect: &Dialect, number: u64) -> Self {
        let has_gaps = dialect.blank_lines == BlankLines::Between;
        let mut heading =
            Self { bytes: [0; 256], len: 0, digits: None, gap_due: has_gaps && number == 1 };
        let title = dialect.title(number).map_or(String::new(), |title| title + "\n");
        title.bytes().for_each(|byte| heading.insert(heading.len, byte));
        let numbered = dialect.title.as_ref().filter(|title| title.after.is_some());
        let first = numbered.map(|title| title.before.len() as u8);
        heading.digits = first.map(|first| (first, first + number.ilog10() as u8));
        if has_gaps && number > 1 {
            heading.add_gap();
        }
        heading
    }

    /// Appends the heading to `text`, and moves on to the next.
    #[inline(always)]
    pub fn append_to(&mut self, text: &mut Text) {
        let len = usize::from(self.len);
        text.spare(SHORT)[..SHORT].copy_from_slice(&self.bytes[..SHORT]);
        if len > SHORT || self.gap_due {
            self.append_slowly(text);
        } else {
            text.accept(len);
        }
        if let Some((first, last)) = self.digits {
            match &mut self.bytes[usize::from(last)] {
                b'9' => self.carry(first, last),
                units => *units += 1,
            }
        }
    }

    #[inline(never)]
    fn append_slowly(&mut self, text: &mut Text) {
        text.push(&self.bytes[..self.len.into()]);
        if std::mem::take(&mut self.gap_due) {
            self.add_gap();
        }
    }

    fn add_gap(&mut self) {
        self.insert(0, b'\n');
        self.digits = self.digits.map(|(first, last)| (first + 1, last + 1));
    }

    #[inline]
    fn carry(&mut self, first: u8, last: u8) {
        for digit in self.bytes[usize::from(first)..=usize::from(last)].iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.insert(first, b'1');
        self.digits = Some((first, last + 1));
    }

    #[cold]
    fn insert(&mut self, at: u8, byte: u8) {
        let at = usize::from(at);
        self.bytes.copy_within(at..self.len.into(), at + 1);
        self.bytes[at] = byte;
        self.len += 1;
    }
}
