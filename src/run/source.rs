//! What can be told from a program's text, and from its compiler's messages.

use std::collections::HashSet;

use crate::languages::text::{pattern, without_literals};

/// Stands in for `<bits/stdc++.h>`, which only GCC has.
pub const BITS_HEADER: &str = include_str!("stdc++.h");

const READS_OR_PRINTS: &str = concat!(
    r"(?i)\bmain\b|input\s*\(|stdin|stdout|print|scan|\bc(in|out)\b|system\.(in",
    r"|out)|console|read|write|\bput(s|char)\b|\bopen\b"
);
const DEFINES_FUNCTION: &str = r"\b(def|function|fn|func|class)\b|=>|\)\s*\{";

/// Other warnings are about style, or are given for right programs too.
const TELLING_WARNINGS: &str = concat!(
    r"assignment|\[-W(format=?|format-extra-args|format-insufficient-args",
    r"|return-type|uninitialized|maybe-uninitialized|sometimes-uninitialized",
    r"|array-bounds.*|aggressive-loop-optimizations|stringop-overflow=?",
    r"|misleading-indentation|empty-body|unused-value|unused-comparison|multichar",
    r"|address|pointer-compare|string-compare|bool-compare|tautological.*",
    r"|sizeof-pointer-memaccess|memset-.*|div.*-by-zero|int-conversion)\]",
    r"|comparisons like|comparison between pointer"
);
const MOST_WARNINGS: usize = 3;

#[derive(Debug)]
pub struct Warning<'a> {
    pub file: &'a str,
    pub line: usize,
    pub words: String,
}

/// The first few warnings of GCC or Clang that often point to the slip, one for a line.
pub fn telling_warnings(messages: &str, is_own: impl Fn(&str) -> bool) -> Vec<Warning<'_>> {
    let telling = pattern(TELLING_WARNINGS);
    let mut places = HashSet::new();
    let warning = pattern(r"(?m)^(.+?):(\d+):\d+: warning: (.+?) \[-W.+\]$");
    let warnings = warning.captures_iter(messages).filter_map(|found| {
        let (all, [file, line, words]) = found.extract();
        let line = line.parse().ok()?;
        let words = words.replace("...", " all that is indented below it");
        let is_told = is_own(file) && telling.is_match(all) && places.insert((file, line));
        is_told.then_some(Warning { file, line, words })
    });
    warnings.take(MOST_WARNINGS).collect()
}

pub fn warns_of_unset(messages: &str) -> bool {
    messages.contains("uninitialized")
}

/// Whether `code` has functions and neither reads nor prints, as Exercism and unit tests want it.
pub fn is_only_functions(code: &str) -> bool {
    let code = without_literals(code);
    pattern(DEFINES_FUNCTION).is_match(&code) && !pattern(READS_OR_PRINTS).is_match(&code)
}

/// A `print x` in what is plainly Python 3 is a slip, and so a verdict.
pub fn is_python_2(code: &str, messages: &str) -> bool {
    let has = |regex: &str| pattern(regex).is_match(code);
    let has_old_names = has(r"\b(raw_input|xrange)\(") && !has(r"\b(raw_input|xrange)\s*=");
    let has_old_prints = has(r#"(?m)^\s*print\b[ \t]*["'\w]"#)
        && !has(r#"\b(print|input)\(|\bf["']|->|\w: (int|str|list)\b"#);
    let is_refused = pattern("SyntaxError|TabError|name '(raw_input|xrange)'").is_match(messages);
    is_refused && (has_old_names || has_old_prints)
}
