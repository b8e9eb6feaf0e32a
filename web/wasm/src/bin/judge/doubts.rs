//! Reasons why a verdict in a browser may not be that of the command, or of a judge.

use std::time::Duration;

use minehint::judge::{End, Run, Verdict};
use minehint::languages::text::{Pattern, without_literals};
use minehint::patterns;
use minehint::run::Program;

use crate::replay::Record;

const STRAY_ACCESS: &str = "The program uses memory that is not its own, as an index outside an \
     array does. The page stops it there, and reports that as a crash. At a judge it may crash, or \
     go on to a wrong or even a right answer, so mend that first.";

const SHORT_POINTERS: &str = "The program seems to allocate an array of pointers with sizeof(int). \
     That is enough on this page, but at a judge a pointer is twice as large. Write sizeof(int *).";

patterns! {
    static STRICT_ERROR = r"(?m)^solution\.cpp:(\d+):\d+: error: ([^;\n]+)";
    static INCLUDE = r#"include\s*[<"]([^>"\n]+)"#;
    static OF_CSTRING = r"\b(mem(?:set|cpy)|str(?:len|n?cpy|n?cmp|cat|chr|tok))\s*\(";
    static OF_ALGORITHM = concat!(
        r"(?:^|[^.\w])(?:(count|find|remove)\s*\([^,;]*begin\(",
        r"|(reverse|m(?:in|ax)_element)\s*\([^,;]*,|(min|max)\s*\(\s*\{)"
    );
    static OF_CLIMITS = r"\b(INT_M(?:AX|IN))\b";
    static OF_LIMITS = r"\b(numeric_limits)\b";
    /// An allocation that is cast or assigned to a pointer to pointers, with its arguments.
    static POINTERS = r"\*\s*\*\s*(?:\)|\w+\s*=)\s*(?:m|c|re)alloc\s*\(([^;]*)";
    static SIZE_OF_INT = r"sizeof\s*\(\s*int\s*\)";
}

/// Names that the page's `<string>` needs for itself, so that even a strict build has them. Each
/// has its header, and then the others that bring it under GCC too.
static NEVER_MISSED: [(&Pattern, &[&str]); 4] = [
    (&OF_CSTRING, &["cstring", "string.h", "memory.h"]),
    (&OF_ALGORITHM, &["algorithm", "regex"]),
    (&OF_CLIMITS, &["climits", "limits.h"]),
    (&OF_LIMITS, &["limits", "cmath", "math.h", "chrono", "random"]),
];

pub fn stray_access(records: &[Record], verdict: Verdict) -> Option<String> {
    // These have no crash in them, so it was stopped only on an input that is not valid.
    let is_unaffected = matches!(verdict, Verdict::PresentationError | Verdict::WrongAnswer);
    (records.iter().any(|record| record.has_strayed) && !is_unaffected).then(|| STRAY_ACCESS.into())
}

/// Here a pointer is as small as an `int`, so no check can see this.
pub fn short_pointers(program: &Program, verdict: Verdict) -> Option<String> {
    let is_short = |size: &&str| SIZE_OF_INT.is_match(size) && size.matches("sizeof").count() == 1;
    let is_found = POINTERS.captured(&program.code).iter().any(is_short);
    (is_found && verdict != Verdict::CompileError).then(|| SHORT_POINTERS.into())
}

pub fn missing_header(program: &Program, verdict: Verdict) -> Option<String> {
    let is_cpp = program.language.is_some_and(|language| language.name == "C++");
    if !is_cpp || verdict == Verdict::CompileError {
        return None;
    }
    let lack = missed_by_strict_build(&program.warnings).or_else(|| never_missed(&program.code))?;
    Some(format!("{lack} The page's compiler lets that pass, but GCC may refuse the program."))
}

/// The messages of a build that has succeeded have errors only from its first, strict try.
fn missed_by_strict_build(messages: &str) -> Option<String> {
    let (_, [line, words]) = STRICT_ERROR.captures(messages)?.extract();
    Some(format!("An #include seems to be missing for line {line}: {words}."))
}

fn never_missed(code: &str) -> Option<String> {
    let bare = without_literals(code);
    let included = INCLUDE.captured(code);
    NEVER_MISSED.iter().find_map(|(usage, headers)| {
        let name = *usage.captured(&bare).first()?;
        let has_it = |header: &&str| headers.contains(header) || *header == "bits/stdc++.h";
        (!included.iter().any(has_it))
            .then(|| format!("The program uses {name} without #include <{}>.", headers[0]))
    })
}

pub fn slowness(records: &[Record], verdict: Verdict, limit: Duration) -> Option<String> {
    let runs = records.iter().map(|record| &record.run);
    let longest = runs.filter(|run| run.end() != End::TimeLimit).map(Run::elapsed).max()?;
    (verdict == Verdict::Accepted && longest > limit).then(|| {
        format!(
            "Every answer was right, but one took {} ms where {} are allowed. A browser is slower \
             than a judge, so only the minehint command can tell whether that is too slow.",
            longest.as_millis(),
            limit.as_millis()
        )
    })
}
