//! Programs whose counts are not a sum over the neighbours.

use std::rc::Rc;

use super::evidence::{ENOUGH, Evidence};
use super::{Cause, Detector};
use crate::board::Hint;
use crate::judge::compare::{Sample, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::Symptom;
use crate::judge::lab::probes;

pub const DETECTORS: &[Detector] = &[count_not_reset, shared_rows, count_capped];

static COUNT_NOT_RESET: Cause = Cause::wrong(
    "count-not-reset",
    "Set the count to 0 for each square, inside both loops over the field.",
);

fn count_not_reset(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let evidence = lone_mines(inquiry, trial)?;
    // A mine's own square may be skipped, or add its neighbours, or add itself as well.
    let variants = [true, false]
        .into_iter()
        .flat_map(|each_row| [None, Some(0), Some(1)].map(|own| (each_row, own)));
    let carries_over = |&(each_row, own): &(bool, Option<u8>)| {
        let is_running_total = |sample: Sample<'_>| {
            let mut total = 0_u8;
            sample.squares().all(|square| {
                let near = sample
                    .field
                    .neighbours(square.row, square.column)
                    .filter(|&place| sample.field[place])
                    .count() as u8;
                let added =
                    if square.right == Hint::Mine { own.map_or(0, |own| near + own) } else { near };
                total =
                    added.saturating_add(if each_row && square.column == 0 { 0 } else { total });
                square.right == Hint::Mine || square.shown == known.spell(total)
            })
        };
        evidence.supports(|_, _| true) && evidence.all().all(is_running_total)
    };
    let (each_row, _) = variants.into_iter().find(carries_over)?;
    let along = if each_row { "along its row" } else { "through the field" };
    let text = format!("Each square shows its own count plus all those before it {along}.");
    report_on_lone_mine(inquiry, Claim::new(&COUNT_NOT_RESET, text), &evidence)?;
    if !each_row {
        // It may carry on into the next field, which would pass for a fault of its own.
        inquiry.known.scope.max_fields = 1;
    }
    Some(())
}

static SHARED_ROWS: Cause = Cause::wrong(
    "shared-rows",
    "Make each row a list of its own. [[0] * m] * n in Python, and fill([]) in JavaScript, repeat \
     one row n times; use a loop.",
);

fn shared_rows(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let evidence = lone_mines(inquiry, trial)?;
    let first_safe = |sample: Sample<'_>, column| {
        let row = (0..sample.field.rows()).find(|&row| !sample.field[(row, column)])?;
        Some(sample.shown[row * sample.field.columns() + column])
    };
    let has_equal_rows = evidence.supports(|sample, square| {
        square.right == Hint::Mine || first_safe(sample, square.column) == Some(square.shown)
    });
    let tells_columns_apart = |sample: Sample<'_>| {
        let differs = |column| {
            first_safe(sample, column).zip(first_safe(sample, 0)).is_some_and(|(a, b)| a != b)
        };
        sample.field.rows() >= 4 && (1..sample.field.columns()).any(differs)
    };
    (has_equal_rows && evidence.all().any(tells_columns_apart)).then_some(())?;
    let text = "Every row shows the same numbers, so what is written to one row shows in all.";
    report_on_lone_mine(inquiry, Claim::new(&SHARED_ROWS, text), &evidence)
}

/// These faults make numbers of two digits, so a trial may show them as rows that cannot be read.
fn lone_mines<'a>(inquiry: &mut Inquiry<'a>, trial: &Rc<Trial>) -> Option<Evidence<'a>> {
    let (symptom, spot) = inquiry.known.news(trial)?;
    (symptom != Symptom::Ending && spot.field == 0 && !inquiry.known.excuses(Symptom::Count))
        .then_some(())?;
    Some(Evidence::gather(inquiry, trial, &probes::lone_mines(inquiry.dialect)))
}

fn report_on_lone_mine(
    inquiry: &mut Inquiry<'_>,
    claim: Claim,
    evidence: &Evidence<'_>,
) -> Option<()> {
    let example = evidence
        .trials()
        .filter(|trial| inquiry.known.find(trial, Symptom::Count).is_some())
        .last()?;
    inquiry.report_symptom(claim, example, Symptom::Count)?;
    [Symptom::Mine, Symptom::Rows].into_iter().for_each(|symptom| inquiry.known.excuse(symptom));
    Some(())
}

static COUNT_CAPPED: Cause = Cause::wrong(
    "count-capped",
    "Test all eight neighbours, each with an 'if' of its own, and add 1 for each. Look for 'else \
     if' or 'elif', a 'break', or '= 1' for '+= 1'.",
);

fn count_capped(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let evidence = Evidence::survey(inquiry, trial, Symptom::Count)?;
    let is_capped = evidence.supports(|_, square| match square.right {
        Hint::Mine => true,
        Hint::Safe(right) => {
            known.count(square.shown).is_some_and(|count| (right.min(1)..=right).contains(&count))
        }
    });
    let how_many = |right, shown| {
        evidence
            .fresh()
            .flat_map(Sample::counts)
            .filter(|&(square, count)| count == right && known.count(square.shown) == Some(shown))
            .count()
    };
    // With few lone mines, a missing direction could look the same.
    (is_capped && how_many(1, 1) >= 6 * ENOUGH && how_many(2, 1) >= ENOUGH).then_some(())?;
    let text = "A lone mine is always counted, but several around one square can count as one.";
    inquiry.report_symptom(Claim::new(&COUNT_CAPPED, text), trial, Symptom::Count)
}
