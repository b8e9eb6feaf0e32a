//! Reasons why a program that passes in a browser may fail under the command, or at a judge.

use std::time::Duration;

use minehint::languages::text::{captured, pattern, without_literals};
use minehint::judge::{End, Run};

/// Names that the page's C++ library declares with `<iostream>`, and GCC's does not. Each has its
/// header, and the others that bring it under GCC too.
const EASILY_MISSED: [(&str, &str, &str); 4] = [
    (r"\b(mem(?:set|cpy)|str(?:len|n?cpy|n?cmp|cat))\s*\(", "cstring", r"string\.h|memory\.h"),
    (r"\b(vector)\s*<", "vector", "queue|random|regex|functional"),
    (r"(?:^|[^.\w])(sort|reverse)\s*\(\w+(?:\.begin\(\)|\[\w+\])?,", "algorithm", "regex"),
    (r"\b(INT_M(?:AX|IN))\b", "climits", r"limits\.h"),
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
    EASILY_MISSED.iter().find_map(|(usage, header, others)| {
        let name = *captured(usage, &bare).first()?;
        let include = format!(r#"include\s*[<"](?:{header}|{others}|bits/stdc\+\+\.h)[>"]"#);
        (!pattern(&include).is_match(code)).then(|| {
            format!("the program uses {name} without #include <{header}>, which GCC may refuse.")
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
