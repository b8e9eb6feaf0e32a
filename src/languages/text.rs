//! Looks into source code and messages with regular expressions.

use std::ops::Deref;
use std::sync::OnceLock;

use regex_lite::{Captures, Regex};

/// A regular expression that is compiled when it is first used. Declare it with `patterns!`.
pub struct Pattern {
    text: &'static str,
    regex: OnceLock<Regex>,
}

/// Declares a file's patterns as statics, with a test that compiles each of them.
#[doc(hidden)]
#[macro_export]
macro_rules! patterns {
    ($($(#[$doc:meta])* $visibility:vis static $name:ident = $text:expr;)*) => {
        $(
            $(#[$doc])*
            $visibility static $name: $crate::languages::text::Pattern =
                $crate::languages::text::Pattern::new($text);
        )*

        #[test]
        fn patterns_compile() {
            $(assert_eq!($name.as_str(), $text);)*
        }
    };
}

/// A string or a character, as a group. A pattern for comments starts with it, so that nothing in a
/// literal starts a comment.
macro_rules! literal {
    () => {
        r#"((?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#
    };
}
pub(super) use literal;

patterns! {
    static LITERAL = literal!();
    pub static ANYTHING = "";
    pub static NOTHING = r"\b\B";
}

impl Pattern {
    pub const fn new(text: &'static str) -> Self {
        Self { text, regex: OnceLock::new() }
    }

    /// What each match has captured, in whichever of its groups.
    pub fn captured<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let first_group = |found: Captures<'a>| found.iter().skip(1).flatten().next();
        self.captures_iter(text).filter_map(first_group).map(|group| group.as_str()).collect()
    }

    /// Whether a match in `text` has `word` in it, and not only as a part of a longer word.
    pub fn mentions(&self, text: &str, word: &str) -> bool {
        self.find_iter(text).any(|found| has_word(found.as_str(), word))
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.regex.get_or_init(|| Regex::new(self.text).expect("a test compiles every pattern"))
    }
}

/// Where `word` starts in `text`, with no letter, digit or `_` on either side.
pub fn word_starts<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).map(|(at, _)| at).filter(move |&at| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}

pub fn has_word(text: &str, word: &str) -> bool {
    !word.is_empty() && word_starts(text, word).next().is_some()
}

/// What stands between the quotes of each string or character in `code`.
pub fn literals(code: &str) -> Vec<&str> {
    LITERAL.find_iter(code).map(|found| found.as_str().trim_matches(['"', '\''])).collect()
}

/// `code` with nothing between its quotes.
pub fn without_literals(code: &str) -> String {
    LITERAL.replace_all(code, r#""""#).into()
}
