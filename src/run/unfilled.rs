//! Finds the fault that is hidden by filling the variables which are never set.
//!
//! An array that is declared in a loop is filled anew for each field. At an online judge it is not,
//! and still holds the field before.

use super::likeness::likeness;
use crate::Dialect;
use crate::judge::{End, Judge, Limits, Report, Run, Verdict};
use crate::languages::text::{pattern, without_literals};

const UNSET_ARRAY: &str =
    r"(?m)^[ \t]*(?:unsigned )?(?:char|int|bool|short|long)\b[^;=(){}]*\][^;=(]*[;,]";

/// Whether the program has memory that is not set, and that it may get more than once.
pub fn is_worth_a_build(code: &str) -> bool {
    let code = without_literals(code);
    let is_made_again = |array: regex_lite::Match<'_>| {
        let before = &code[..array.start()];
        let depth = before.matches('{').count().saturating_sub(before.matches('}').count());
        let is_in_main = pattern(r"\bmain\s*\(").is_match(before);
        depth > usize::from(is_in_main)
    };
    pattern(UNSET_ARRAY).find_iter(&code).any(is_made_again)
        || pattern(r"\bmalloc\s*\(|\bnew\s+\w+\s*\[").is_match(&code)
}

/// Whether the report on the filled build leaves room for that fault.
pub fn may_be_hidden(report: &Report) -> bool {
    report.verdict() < Verdict::TimeLimit && report.causes().all(|cause| cause != "unset-variable")
}

/// What the variables of C and C++ hold before they are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Pattern,
    Zero,
    None,
}

/// Whether the build with no filling answers small fields after large ones worse, and the same way
/// twice.
pub fn does_worse<E>(
    judge: &Judge,
    dialect: &Dialect,
    mut run: impl FnMut(Fill, &[u8], Limits) -> Result<Run, E>,
) -> Result<bool, E> {
    let Some(case) = judge.cases().find(|case| case.name() == "small-after-large") else {
        return Ok(false);
    };
    let input = case.input();
    let mut run = |fill| run(fill, &input, judge.limits(&input));
    let likeness = |run: &Run| likeness(dialect, &input, run.output());
    let filled = run(Fill::Pattern)?;
    let unfilled = run(Fill::None)?;
    let is_worse = unfilled.end() != End::TimeLimit && likeness(&unfilled) < likeness(&filled);
    Ok(is_worse && run(Fill::None)?.output() == unfilled.output())
}
