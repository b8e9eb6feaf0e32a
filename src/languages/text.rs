//! Looks into source code and messages with regular expressions.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex_lite::Regex;

/// A string or a character.
const LITERAL: &str = r#"(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

/// A comment in C and the languages that follow it, and one in Python.
pub const C_COMMENT: &str = r"//.*|/\*(?s:.*?)(?:\*/|\z)";
pub const PYTHON_COMMENT: &str = "#.*";

/// The same patterns are asked for again and again, so each thread keeps them.
pub fn pattern(text: &str) -> Rc<Regex> {
    thread_local!(static KEPT: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default());
    let compile =
        || Regex::new(text).expect("patterns are fixed, and foreign text in them is escaped");
    KEPT.with_borrow_mut(|kept| {
        Rc::clone(kept.entry(text.into()).or_insert_with(|| compile().into()))
    })
}

/// What each match of `regex` has captured, in whichever of its groups.
pub fn captured<'a>(regex: &str, text: &'a str) -> Vec<&'a str> {
    let first_group = |found: regex_lite::Captures<'a>| found.iter().skip(1).flatten().next();
    pattern(regex).captures_iter(text).filter_map(first_group).map(|group| group.as_str()).collect()
}

/// What stands between the quotes of each string or character in `code`.
pub fn literals(code: &str) -> Vec<&str> {
    pattern(LITERAL).find_iter(code).map(|found| found.as_str().trim_matches(['"', '\''])).collect()
}

/// `code` with nothing between its quotes.
pub fn without_literals(code: &str) -> String {
    pattern(LITERAL).replace_all(code, r#""""#).into()
}

/// `source` without what matches `comment`.
pub fn without_comments(source: &str, comment: &str) -> String {
    // Literals are matched too, so that nothing in them starts a comment.
    pattern(&format!("({LITERAL})|{comment}")).replace_all(source, "$1").into()
}
