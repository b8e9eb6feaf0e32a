//! Finds the fault that is hidden by filling the variables which are never set.
//!
//! An array that is declared in a loop is filled anew for each field. At an online judge it is not,
//! and still holds the field before.

use super::host::Build;
use crate::judge::{End, Judge, Limits, Report, Run, Verdict, right_share};
use crate::languages::text::without_literals;
use crate::patterns;

patterns! {
    static UNSET_ARRAY =
        r"(?m)^[ \t]*(?:unsigned )?(?:char|int|bool|short|long)\b[^;=(){}]*\][^;=(]*[;,]";
    static MAIN = r"\bmain\s*\(";
    static ALLOCATION = r"\bmalloc\s*\(|\bnew\s+\w+\s*\[";
}

/// Whether the program has memory that is not set, and that it may get more than once.
pub fn is_worth_a_build(code: &str) -> bool {
    let code = without_literals(code);
    let is_made_again = |array: regex_lite::Match<'_>| {
        let before = &code[..array.start()];
        let depth = before.matches('{').count().saturating_sub(before.matches('}').count());
        let is_in_main = MAIN.is_match(before);
        depth > usize::from(is_in_main)
    };
    UNSET_ARRAY.find_iter(&code).any(is_made_again) || ALLOCATION.is_match(&code)
}

/// Whether the report on the filled build leaves room for that fault.
pub fn may_be_hidden(report: &Report) -> bool {
    report.verdict() < Verdict::TimeLimit && report.causes().all(|cause| cause != "unset-variable")
}

/// Whether the build with no filling answers small fields after large ones worse, and the same way
/// twice.
pub fn does_worse<E>(
    judge: &Judge,
    mut run: impl FnMut(Build, &[u8], Limits) -> Result<Run, E>,
) -> Result<bool, E> {
    let Some(case) = judge.cases().find(|case| case.name() == "small-after-large") else {
        return Ok(false);
    };
    let input = case.input();
    let mut run = |build| run(build, &input, judge.limits(&input));
    let share = |run: &Run| right_share(judge.dialect(), &input, run.output());
    let filled = run(Build::PLAIN)?;
    let unfilled = run(Build::UNFILLED)?;
    let is_worse = unfilled.end() != End::TimeLimit && share(&unfilled) < share(&filled);
    Ok(is_worse && run(Build::UNFILLED)?.output() == unfilled.output())
}
