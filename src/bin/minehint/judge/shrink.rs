//! Makes a failing input smaller for as long as it keeps failing.

use std::ops::Range;

use minehint::{Field, Format, Hint};

use super::cases;
use crate::failure::Failure;

/// Says whether an input still fails, or `None` when the effort allowed is spent.
pub type Test<'a> = dyn FnMut(&[Field]) -> Result<Option<bool>, Failure> + 'a;

struct Shrinker<'a, 'b> {
    format: Format,
    keep_square: bool,
    best: Vec<Field>,
    test: &'a mut Test<'b>,
    spent: bool,
    /// Whether to cut from the middle as well as from the ends.
    thorough: bool,
}

/// `fields` fail, most likely because of the one at `suspect`.
pub fn shrink(
    format: Format,
    keep_square: bool,
    fields: &[Field],
    suspect: usize,
    test: &mut Test<'_>,
) -> Result<Vec<Field>, Failure> {
    let mut shrinker = Shrinker {
        format,
        keep_square: keep_square || format.is_square(),
        best: fields.to_vec(),
        test,
        spent: false,
        thorough: false,
    };
    shrinker.guess(suspect.min(fields.len() - 1))?;
    // A run can take a second, so the cuts that usually do it come first.
    shrinker.round()?;
    shrinker.thorough = true;
    while shrinker.round()? {}
    Ok(shrinker.best)
}

impl Shrinker<'_, '_> {
    /// Tries what most faults come down to.
    fn guess(&mut self, suspect: usize) -> Result<(), Failure> {
        let side = (*self.format.sides().start()).max(1);
        let least = Field::from_fn(side, side, |_, _| false);
        let fields = self.best.clone();
        let guesses = [
            std::slice::from_ref(&least),
            &fields[suspect..=suspect],
            &[least.clone(), least.clone()][..fields.len().min(2)],
            &fields[suspect.saturating_sub(1)..=suspect],
            &vec![least.clone(); suspect + 1],
            &fields[..=suspect],
        ];
        for guess in guesses {
            if guess == fields || self.attempt(guess.to_vec())? {
                break;
            }
        }
        Ok(())
    }

    /// Tries each kind of cut, and returns whether any held.
    fn round(&mut self) -> Result<bool, Failure> {
        let before = self.best.clone();
        self.cut(<[Field]>::len, |fields, range| {
            [&fields[..range.start], &fields[range.end..]].concat()
        })?;
        let count = self.best.len();
        // Two fields that spoil each other may have to shrink in step.
        let together = (count == 2 && self.thorough).then_some(0..count);
        for chosen in (0..count).map(|index| index..index + 1).chain(together) {
            if self.keep_square {
                self.cut_from(&chosen, Field::rows, |field, cut| without(field, cut, cut))?;
                self.cut_from(&chosen, Field::rows, |field, cut| {
                    without(field, cut, &(field.rows() - cut.end..field.rows() - cut.start))
                })?;
            } else {
                self.cut_from(&chosen, Field::rows, |field, cut| without(field, cut, &(0..0)))?;
                self.cut_from(&chosen, Field::columns, |field, cut| without(field, &(0..0), cut))?;
            }
            self.cut_from(&chosen, count_mines, cleared)?;
        }
        Ok(self.best != before && !self.spent)
    }

    /// Makes the same cuts in each of the `chosen` fields.
    fn cut_from(
        &mut self,
        chosen: &Range<usize>,
        len: fn(&Field) -> usize,
        remove: fn(&Field, &Range<usize>) -> Field,
    ) -> Result<(), Failure> {
        let shortest = |fields: &[Field]| fields[chosen.clone()].iter().map(len).min().unwrap_or(0);
        self.cut(shortest, |fields, cut| {
            let mut fields = fields.to_vec();
            fields[chosen.clone()].iter_mut().for_each(|field| *field = remove(field, &cut));
            fields
        })
    }

    /// Removes stretches of something that the input has `len` of: all, all but one, then halves.
    fn cut(
        &mut self,
        len: impl Fn(&[Field]) -> usize,
        remove: impl Fn(&[Field], Range<usize>) -> Vec<Field>,
    ) -> Result<(), Failure> {
        let whole = len(&self.best);
        let halves =
            std::iter::successors(Some(whole.next_power_of_two() / 2), |size| Some(size / 2));
        for size in
            [whole, whole.saturating_sub(1)].into_iter().chain(halves).take_while(|&size| size > 0)
        {
            'again: while let Some(last) = len(&self.best).checked_sub(size).filter(|_| !self.spent)
            {
                let middle = (size..last).step_by(size).take(if self.thorough { 12 } else { 0 });
                for start in [last].into_iter().chain((last > 0).then_some(0)).chain(middle) {
                    if self.attempt(remove(&self.best, start..start + size))? {
                        continue 'again;
                    }
                }
                break;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, fields: Vec<Field>) -> Result<bool, Failure> {
        let is_valid = |field: &Field| {
            cases::fits(self.format, field) && field.rows().min(field.columns()) > 0
        };
        if self.spent || fields.is_empty() || !fields.iter().all(is_valid) {
            return Ok(false);
        }
        let fails = (self.test)(&fields)?;
        self.spent = fails.is_none();
        if fails == Some(true) {
            self.best = fields;
        }
        Ok(fails == Some(true))
    }
}

fn without(field: &Field, rows: &Range<usize>, columns: &Range<usize>) -> Field {
    let past =
        |index: usize, gap: &Range<usize>| index + if index < gap.start { 0 } else { gap.len() };
    Field::from_fn(field.rows() - rows.len(), field.columns() - columns.len(), |row, column| {
        field.is_mine(past(row, rows), past(column, columns))
    })
}

fn count_mines(field: &Field) -> usize {
    field.hints().iter().filter(|&hint| hint == Hint::Mine).count()
}

/// The field without the mines whose places in reading order are in `range`.
fn cleared(field: &Field, range: &Range<usize>) -> Field {
    let mut seen = 0;
    Field::from_fn(field.rows(), field.columns(), |row, column| {
        let is_mine = field.is_mine(row, column);
        seen += usize::from(is_mine);
        is_mine && !range.contains(&(seen - 1))
    })
}
