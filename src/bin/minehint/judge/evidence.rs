//! A bounded sample of what was printed, and the search for the model that reproduces it.

use std::rc::Rc;

use minehint::{Format, Hint};

use super::cause::Cause;
use super::fault::Section;
use super::leftovers::Leftovers;
use super::model::Model;
use super::spelling::{self, Rows};

/// How many bytes of right answers are kept, and as many of wrong ones.
const KEPT: usize = 1 << 19;

/// One wrong square fits many a mistake by chance, so it takes this many to name one.
const CONVINCING: usize = 2;

#[derive(Debug)]
pub struct Evidence {
    format: Format,
    pub sections: Vec<Rc<Section>>,
    /// The bytes kept of wrong sections, and of right ones.
    kept: [usize; 2],
    leftovers: [Leftovers; 2],
}

impl Evidence {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            sections: Vec::new(),
            kept: [0; 2],
            leftovers: [false, true].map(Leftovers::new),
        }
    }

    pub fn add(&mut self, section: Rc<Section>, is_right: bool) {
        self.leftovers.iter_mut().for_each(|array| array.follow(self.format, &section));
        let kept = &mut self.kept[usize::from(is_right)];
        if *kept < KEPT {
            *kept += section.text.len() + 256;
            self.sections.push(section);
        }
    }

    /// Whether mines left over from earlier fields account for every wrong square.
    pub fn shows_leftovers(&self) -> bool {
        self.leftovers.iter().any(|array| array.explained() >= CONVINCING)
    }
}

/// The simplest model that reproduces all `sections`. If there is none, it has only the mistakes
/// that can be seen without counting: what is left out, and how a zero is printed.
pub fn fit(format: Format, sections: &[Rc<Section>]) -> Model {
    let plain = Model { zero: printed_zero(format, sections), ..Model::CORRECT };
    let outlines = [false, true].into_iter().flat_map(|transposed| {
        let drops = [(false, false), (true, false), (false, true), (true, true)];
        drops.map(|(drops_row, drops_column)| Model {
            transposed,
            drops_row,
            drops_column,
            ..plain
        })
    });
    let anything_printed = sections.iter().any(|section| !section.printed.is_empty());
    let has_shape = |model: &Model| {
        let lengths = |rows: &Rows| rows.iter().map(Vec::len).collect::<Vec<_>>();
        sections.iter().all(|s| lengths(&predict(format, model, s)) == lengths(&s.printed))
    };
    let outlines: Vec<_> = outlines.filter(|model| anything_printed && has_shape(model)).collect();

    let mut refutations = Vec::new();
    let mut models = outlines.iter().flat_map(|outline| outline.with_any_counting());
    let exact = models.find(|model| reproduces(format, model, sections, &mut refutations));
    let fallback = outlines.first().filter(|outline| !outline.transposed).unwrap_or(&plain);
    exact.filter(|model| is_convincing(format, model, sections)).unwrap_or(*fallback)
}

/// The rows that `model` prints for a section, less those that are empty and so cannot be seen.
pub fn predict(format: Format, model: &Model, section: &Section) -> Rows {
    let mut rows = section.piece.own_rows(model.rows(format, &section.piece.field));
    rows.retain(|row| !row.is_empty() || spelling::spaces_are_squares(format));
    rows
}

/// Thousands of models are tried, so each first meets the squares that have refuted others.
fn reproduces(
    format: Format,
    model: &Model,
    sections: &[Rc<Section>],
    refutations: &mut Vec<(usize, usize, usize)>,
) -> bool {
    let refutes = |&(section, row, column): &(usize, usize, usize)| {
        let Section { piece, printed, .. } = &*sections[section];
        model.square(format, &piece.field, piece.own.start + row, column) != printed[row][column]
    };
    if refutations.iter().any(refutes) {
        return false;
    }
    let mut squares = sections.iter().enumerate().flat_map(|(index, section)| {
        let rows = section.printed.iter().enumerate();
        rows.flat_map(move |(row, squares)| {
            (0..squares.len()).map(move |column| (index, row, column))
        })
    });
    squares.find(refutes).map(|square| refutations.push(square)).is_none()
}

fn is_convincing(format: Format, model: &Model, sections: &[Rc<Section>]) -> bool {
    let differences = |other: &Model| -> usize {
        let differ =
            |s| spelling::differences(&predict(format, model, s), &predict(format, other, s));
        sections.iter().map(|section| differ(section)).sum()
    };
    // A program that counts nothing at all has some other fault than a forgotten direction.
    let counts_some = model.missing == 0 || differences(&Model { missing: u8::MAX, ..*model }) > 0;
    counts_some
        && model.mistakes().iter().all(|mistake| {
            let in_plain_sight = matches!(mistake.cause, Cause::DotsLeft | Cause::CellsDropped);
            in_plain_sight || differences(&mistake.mended) >= CONVINCING
        })
}

/// What stands for a zero, if no zero is ever printed and the input is not just echoed.
fn printed_zero(format: Format, sections: &[Rc<Section>]) -> Option<u8> {
    let mut pairs = Vec::new();
    for section in sections {
        let right = predict(format, &Model::CORRECT, section);
        let rows = right.into_iter().zip(&section.printed);
        pairs.extend(
            rows.flat_map(|(right, printed)| right.into_iter().zip(printed.iter().copied())),
        );
    }
    let is_count = |square: u8| (b'1'..=b'8').contains(&square);
    let counts_due = pairs.iter().any(|&(right, _)| is_count(right));
    let counts_printed = pairs.iter().any(|&(_, printed)| is_count(printed));
    let zero_printed = pairs.iter().any(|&(_, printed)| printed == b'0');
    if format.symbol(Hint::Safe(0)) != '0' || zero_printed || (counts_due && !counts_printed) {
        return None;
    }
    [format.safe_symbol() as u8, b' '].into_iter().find(|&symbol| pairs.contains(&(b'0', symbol)))
}
