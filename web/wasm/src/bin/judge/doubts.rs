//! Reasons why a program that passes in a browser may fail under the command, or at a judge.

use std::time::Duration;

use minehint::judge::{End, Run};
use minehint::languages::text::{Pattern, without_literals};
use minehint::patterns;

patterns! {
    static INCLUDE = r#"include\s*[<"]([^>"\n]+)"#;
    static OF_CSTRING = r"\b(mem(?:set|cpy)|str(?:len|n?cpy|n?cmp|cat))\s*\(";
    static OF_VECTOR = r"\b(vector)\s*<";
    static OF_ALGORITHM = r"(?:^|[^.\w])(sort|reverse)\s*\(\w+(?:\.begin\(\)|\[\w+\])?,";
    static OF_CLIMITS = r"\b(INT_M(?:AX|IN))\b";
}

/// Names that the page's C++ library declares with `<iostream>`, and GCC's does not. Each has its
/// header, and then the others that bring it under GCC too.
static EASILY_MISSED: [(&Pattern, &[&str]); 4] = [
    (&OF_CSTRING, &["cstring", "string.h", "memory.h"]),
    (&OF_VECTOR, &["vector", "queue", "random", "regex", "functional"]),
    (&OF_ALGORITHM, &["algorithm", "regex"]),
    (&OF_CLIMITS, &["climits", "limits.h"]),
];

pub fn stray_memory<'a>(mut runs: impl Iterator<Item = &'a Run>) -> Option<String> {
    let has_memory_error =
        |run: &Run| String::from_utf8_lossy(run.error_output()).contains(": runtime error: ");
    runs.any(has_memory_error).then(|| {
        "the program uses memory that is not its own. What happens then differs from machine to \
         machine, so mend that first."
            .into()
    })
}

pub fn missing_header(code: &str) -> Option<String> {
    let bare = without_literals(code);
    let included = INCLUDE.captured(code);
    EASILY_MISSED.iter().find_map(|(usage, headers)| {
        let name = *usage.captured(&bare).first()?;
        let has_it = |header: &&str| headers.contains(header) || *header == "bits/stdc++.h";
        (!included.iter().any(has_it)).then(|| {
            format!(
                "the program uses {name} without #include <{}>, which GCC may refuse.",
                headers[0]
            )
        })
    })
}

pub fn slowness<'a>(runs: impl Iterator<Item = &'a Run>, limit: Duration) -> Option<String> {
    let longest = runs.filter(|run| run.end() != End::TimeLimit).map(Run::elapsed).max()?;
    (longest > limit).then(|| {
        format!(
            "one took {} ms where {} are allowed. A browser is slower than a judge, so only the \
             minehint command can tell whether that is too slow.",
            longest.as_millis(),
            limit.as_millis()
        )
    })
}
