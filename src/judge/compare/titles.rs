//! Finds the line that is meant as each field's title, in whatever words.

use super::Trial;
use crate::judge::profile::Kind;

impl Trial {
    pub fn title(&self, field: usize) -> Option<usize> {
        *self.titles.get(field)?
    }

    /// Whether two pieces are the same but for their numbers.
    pub fn have_same_words(&self, a: usize, b: usize) -> bool {
        numbers_zeroed(self.text_of(a).trim_ascii()) == numbers_zeroed(self.text_of(b).trim_ascii())
    }

    pub(super) fn find_titles(&self) -> Vec<Option<usize>> {
        let located = self.reading.all_blocks().count();
        let fields = 0..self.fields.len().min(self.reading.blocks.len() + 1);
        let mut titles: Vec<_> = fields.map(|field| self.usual_title(field)).collect();
        if self.dialect.title.is_none() || titles.iter().any(Option::is_some) {
            return titles;
        }
        // A title in other words is known by its numbers. One number alone may be debug output.
        let numbered: Vec<_> = (0..located).map_while(|field| self.numbered_line(field)).collect();
        let is_title = match numbered[..] {
            [only] => {
                located == 1
                    && self.text_of(only).trim_ascii().split(|&byte| byte == b' ').count() <= 2
            }
            _ => {
                numbered.len() == located
                    && numbered.iter().all(|&at| self.have_same_words(at, numbered[0]))
            }
        };
        if is_title {
            titles = numbered.into_iter().map(Some).collect();
        }
        titles
    }

    /// The lines above a field's rows that are not blank. Without its rows, that is all the rest.
    fn heading(&self, field: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let pieces = self.pieces_before(field);
        let rows = self.grid_so_far(field).map(|grid| grid.block.pieces.start);
        self.texts(pieces.start..rows.unwrap_or(pieces.end))
    }

    fn usual_title(&self, field: usize) -> Option<usize> {
        let right = self.dialect.title(self.number(field))?;
        let mut texts = self.heading(field);
        let is_title = |&at: &usize| self.piece(at).kind == Kind::Title;
        if self.grid_so_far(field).is_none() {
            return texts.find(is_title);
        }
        let exact = texts
            .clone()
            .find(|&at| self.text_of(at).trim_ascii_end() == right.trim_end().as_bytes());
        exact.or_else(|| texts.rfind(is_title))
    }

    fn numbered_line(&self, field: usize) -> Option<usize> {
        let at = self.heading(field).next_back()?;
        (digits(self.text_of(at)) == self.number(field).to_string().as_bytes()).then_some(at)
    }
}

pub fn digits(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(u8::is_ascii_digit).collect()
}

/// `text` with a zero for each number.
pub fn numbers_zeroed(text: &[u8]) -> Vec<u8> {
    let runs = text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| if run[0].is_ascii_digit() { b'0' } else { run[0] }).collect()
}
