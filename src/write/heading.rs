//! What stands above each answer: the empty line and the title, where the format has them.

use crate::format::{Spec, TITLE};
use crate::read::Text;

/// Room for an empty line and a title whose number has 20 digits.
const ROOM: usize = 32;

/// The next answer's heading. The number stays text and is counted up in place, because formatting
/// it anew would cost more than a small field does.
#[derive(Debug)]
pub(crate) struct Heading {
    bytes: [u8; ROOM],
    len: usize,
    titled: bool,
    /// Whether the empty line has yet to be put in front, which happens after the first answer.
    gap_due: bool,
}

impl Heading {
    pub fn new(spec: &Spec) -> Self {
        let mut heading = Self { bytes: [0; ROOM], len: 0, titled: spec.titled, gap_due: spec.gap };
        if spec.titled {
            let title = format!("{}1{}\n", TITLE.0, TITLE.1);
            title.bytes().for_each(|byte| heading.insert(heading.len, byte));
        }
        heading
    }

    /// Appends the heading to `text`, and moves on to the next.
    #[inline(always)]
    pub fn append_to(&mut self, text: &mut Text) {
        text.spare(ROOM)[..ROOM].copy_from_slice(&self.bytes);
        text.accept(self.len);
        if std::mem::take(&mut self.gap_due) {
            self.insert(0, b'\n');
        }
        if self.titled {
            self.count_up();
        }
    }

    #[inline]
    fn count_up(&mut self) {
        let mut digit = self.len - TITLE.1.len() - 2;
        while self.bytes[digit] == b'9' {
            self.bytes[digit] = b'0';
            digit -= 1;
        }
        if self.bytes[digit].is_ascii_digit() {
            self.bytes[digit] += 1;
        } else {
            self.insert(digit + 1, b'1');
        }
    }

    #[cold]
    fn insert(&mut self, at: usize, byte: u8) {
        self.bytes.copy_within(at..self.len, at + 1);
        self.bytes[at] = byte;
        self.len += 1;
    }
}
