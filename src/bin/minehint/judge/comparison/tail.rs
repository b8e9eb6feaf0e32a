//! What follows the last answer, which should be nothing.

use std::io::BufRead;

use super::{Comparison, Shape};
use crate::judge::cause::Cause;
use crate::judge::fault::Symptom;
use crate::judge::line_kind::Kind;

impl<R: BufRead> Comparison<R> {
    pub(super) fn tail(&mut self) {
        let width = self.section.piece.field.columns();
        let mut first_blank = None;
        let mut past_terminator = false;
        while let Some(kind) = self.kind(0, width) {
            let line = self.output.taken + 1;
            first_blank = match kind {
                Kind::Blank => first_blank.or(Some(line)),
                Kind::Text => first_blank,
                // An empty line before one more answer belongs to that answer.
                _ => None,
            };
            match kind {
                _ if past_terminator => drop(self.output.take()),
                Kind::Blank => drop(self.output.take()),
                Kind::Text => self.stray_line(),
                Kind::Row => self.extra_row(),
                Kind::Title(title) if title.number.is_some() && self.heads_nothing(width) => {
                    past_terminator = true;
                    let symptom = Symptom::Layout(Cause::TerminatorAsField);
                    let message = || "The closing '0 0' is answered as if it were a field.".into();
                    self.suspect(symptom, Shape::Broken, line, message);
                }
                Kind::Title(title) if title.is_proper => self.extra_row(),
                Kind::Title(_) => self.stray_line(),
            }
        }
        if let Some(line) = first_blank {
            let takes = if self.section.printed.is_empty() { Shape::Right } else { Shape::Broken };
            let message = || "An empty line follows the last field.".into();
            self.suspect(Symptom::Layout(Cause::BlankAfterLast), takes, line, message);
        }
    }

    /// Whether the next line heads an answer with no rows, straight after a sound one.
    fn heads_nothing(&mut self, width: usize) -> bool {
        self.shape >= Shape::Near && self.kind(1, width) != Some(Kind::Row)
    }
}
