//! Programs that print another symbol than the one that belongs on a square.

use std::rc::Rc;

use super::evidence::{ENOUGH, Evidence};
use super::{Cause, Detector, UNNAMED};
use crate::board::Hint;
use crate::judge::compare::{Sample, Square, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::Symptom;
use crate::words::quoted;

pub const DETECTORS: &[Detector] =
    &[echoes_input, nothing_counted, character_code, wrong_zero, mine_overwritten];

static ECHOES_INPUT: Cause = Cause::wrong(
    "echoes-input",
    "Print the counts, and not the rows that were read. Check that the counting is called, and \
     that it changes the array that is printed and not a copy.",
);

fn echoes_input(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let dialect = inquiry.dialect;
    let evidence = Evidence::survey(inquiry, trial, Symptom::Count)?;
    let as_read = |_: Sample<'_>, square: Square| {
        square.shown == if square.right == Hint::Mine { dialect.mine } else { dialect.safe }
    };
    let nonzero = evidence.fresh().flat_map(Sample::counts).filter(|&(_, count)| count > 0).count();
    (evidence.supports(as_read) && nonzero >= ENOUGH).then_some(())?;
    let text = "The field is printed just as it was read, with no count in it.";
    report_nonzero(inquiry, Claim::new(&ECHOES_INPUT, text), trial)
}

static NOTHING_COUNTED: Cause = Cause::wrong(
    "nothing-counted",
    "Check the test for a mine: the right symbol, a character against a character, and equals() \
     for strings in Java. Then check that the count is stored.",
);

fn nothing_counted(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let (dialect, zero) = (inquiry.dialect, inquiry.dialect.zero);
    let evidence = Evidence::survey(inquiry, trial, Symptom::Count)?;
    let is_zero = |square: Square| {
        square.shown == zero || (square.right == Hint::Mine && !square.is_wrong(dialect))
    };
    // A few zeros could also come from an edge or a direction that is missed.
    let nonzero = evidence.fresh().flat_map(Sample::counts).filter(|&(_, count)| count > 0).count();
    (evidence.supports(|_, square| is_zero(square)) && nonzero >= 3 * ENOUGH).then_some(())?;
    let text = match inquiry.known.find(trial, Symptom::Mine) {
        Some(_) => "Every square shows a count of 0, the mines too: no mine is ever recognised.",
        None => "Every count is 0, however many mines are near.",
    };
    report_nonzero(inquiry, Claim::new(&NOTHING_COUNTED, text), trial)
}

/// Reports a fault of every square, at one that has a mine near.
fn report_nonzero(inquiry: &mut Inquiry<'_>, claim: Claim, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    inquiry.report(claim, trial, |trial| {
        known.find_square(trial, |_, square| matches!(square.right, Hint::Safe(1..)))
    })?;
    [Symptom::Mine, Symptom::Count].into_iter().for_each(|symptom| inquiry.known.excuse(symptom));
    Some(())
}

static CHARACTER_CODE: Cause = Cause::wrong(
    "character-code",
    "A count becomes a digit as '0' + count. Start a safe square at '0' before adding to it, and \
     print a number with %d, not %c.",
);

fn character_code(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let (dialect, known) = (inquiry.dialect, inquiry.known.clone());
    let evidence = Evidence::survey(inquiry, trial, Symptom::Count)?;
    let bases = || {
        evidence
            .fresh()
            .flat_map(Sample::counts)
            .filter(|&(_, count)| count > 0)
            .map(|(square, count)| square.shown.checked_sub(count))
    };
    // Most squares are enough, so that a mistake in counting cannot hide this one.
    let base = [0, dialect.safe].into_iter().find(|&base| {
        let fitting = bases().filter(|&found| found == Some(base)).count();
        // From 2 on, a count that is added to '.' gives a digit, as a count that is too low would.
        let ones = evidence
            .fresh()
            .flat_map(Sample::counts)
            .filter(|&(square, count)| count == 1 && square.shown == base + 1);
        base != known.digit_base && ones.count() >= ENOUGH && 2 * fitting > bases().count()
    })?;
    let text = match base {
        0 => "Each count is printed as the raw byte of that number, and not as its digit.".into(),
        _ => {
            format!("Each count is added to the character {:?}, and not to '0'.", char::from(base))
        }
    };
    inquiry.report(Claim::new(&CHARACTER_CODE, text), trial, |trial| {
        known.find_square(trial, |_, square| {
            square.right.count().is_some_and(|count| count > 0 && square.shown == base + count)
        })
    })?;
    let zeros_too = evidence
        .all()
        .flat_map(Sample::counts)
        .any(|(square, count)| count == 0 && square.shown == base);
    (inquiry.known.digit_base, inquiry.known.zero) =
        (base, if zeros_too { base } else { known.zero });
    Some(())
}

static DOTS_LEFT: Cause = Cause::wrong(
    "dots-left",
    "Give every safe square its count, also where that is 0. A program that only adds around \
     mines never touches the others.",
);

fn wrong_zero(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let (dialect, known) = (inquiry.dialect, inquiry.known.clone());
    let evidence = Evidence::survey(inquiry, trial, Symptom::Count)?;
    let zeros = || {
        evidence
            .fresh()
            .flat_map(Sample::counts)
            .filter(|&(_, count)| count == 0)
            .map(|(square, _)| square.shown)
    };
    let is_usual = |&symbol: &u8| {
        let fitting = zeros().filter(|&shown| shown == symbol).count();
        !matches!(symbol, b'1'..=b'9') && fitting >= ENOUGH && 2 * fitting > zeros().count()
    };
    let symbol = [dialect.safe, b' ', b'.', b'0', b'-', b'_'].into_iter().find(is_usual)?;
    evidence
        .all()
        .flat_map(Sample::counts)
        .all(|(square, _)| square.shown != known.zero)
        .then_some(())?;
    let cause = if symbol == dialect.safe || symbol == b' ' { &DOTS_LEFT } else { &UNNAMED };
    let claim = Claim::new(
        cause,
        format!("A square with no mine near is printed as {}.", quoted(&[symbol])),
    );
    inquiry.report(claim, trial, |trial| {
        known
            .find_square(trial, |_, square| square.right == Hint::Safe(0) && square.shown == symbol)
    })?;
    inquiry.known.zero = symbol;
    Some(())
}

static MINE_OVERWRITTEN: Cause = Cause::wrong(
    "mine-overwritten",
    "Leave mines alone: test that a square is no mine before adding to it or giving it a count, \
     and print the format's symbol for it.",
);

fn mine_overwritten(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    let evidence = Evidence::survey(inquiry, trial, Symptom::Mine)?;
    let is_lost = |square: Square| square.right == Hint::Mine && known.is_wrong_mine(square);
    // A mine that has moved, or that the program never saw, is another fault: its neighbours would
    // not count it.
    let is_counted = |sample: Sample<'_>, mine: Square| {
        let near =
            sample.field.neighbours(mine.row, mine.column).filter(|&place| !sample.field[place]);
        near.map(|(row, column)| {
            (sample.shown[row * sample.field.columns() + column], sample.hints[(row, column)])
        })
        .any(|(shown, right)| right.count().is_some_and(|count| known.spell(count) == shown))
    };
    let lost = || {
        evidence.fresh().flat_map(|sample| {
            sample
                .squares()
                .filter(move |&square| is_lost(square))
                .map(move |square| (sample, square))
        })
    };
    let seen = lost().filter(|&(sample, mine)| is_counted(sample, mine)).count();
    let none_moved =
        evidence.supports(|_, square| square.right == Hint::Mine || !known.is_wrong_mine(square));
    let touches_mine = |(sample, mine): (Sample<'_>, Square)| {
        sample.field.neighbours(mine.row, mine.column).any(|place| sample.field[place])
    };
    let lone_mines =
        evidence.fresh().flat_map(|sample| sample.squares().map(move |square| (sample, square)));
    let lone_mines =
        lone_mines.filter(|&found| found.1.right == Hint::Mine && !touches_mine(found));
    let spares_lone_mines = lost().all(touches_mine) && lone_mines.count() >= ENOUGH;
    (none_moved && lost().count() >= ENOUGH && (spares_lone_mines || 2 * seen > lost().count()))
        .then_some(())?;

    let text = match spares_lone_mines {
        true => "A mine that touches another mine can lose its symbol.",
        false => "A mine is counted by its neighbours, but is not printed as a mine.",
    };
    inquiry.report_symptom(Claim::new(&MINE_OVERWRITTEN, text), trial, Symptom::Mine)?;
    // Whether a mine still counts once it is overwritten depends on the order of the program's
    // steps.
    if spares_lone_mines || seen < lost().count() {
        inquiry.known.excuse(Symptom::Count);
    }
    Some(())
}
