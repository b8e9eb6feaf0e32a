//! What can be told from a program's text, and from its compiler's messages.

use std::collections::HashSet;

use crate::judge::{End, Report, Run, SourceFile, Verdict};
use crate::languages::text::without_literals;
use crate::languages::{Foreign, Language};
use crate::patterns;

const MOST_WARNINGS: usize = 3;

patterns! {
    static READS = r"(?i)\bmain\b|input\s*\(|stdin|scan|\bcin\b|system\.in|read|\bopen\b";
    static PRINTS = r"(?i)stdout|print|\bcout\b|system\.out|console|write|\bput(s|char)\b";
    static DEFINES_FUNCTION = r"\b(def|function|fn|func|class)\b|=>|\)\s*\{";
    static WARNING = r"(?m)^(.+?):(\d+):\d+: warning: (.+?) \[-W.+\]$";
    /// Other warnings are about style, or are given for right programs too.
    static TELLING_WARNING = concat!(
        r"assignment|\[-W(format=?|format-extra-args|format-insufficient-args",
        r"|return-type|uninitialized|maybe-uninitialized|sometimes-uninitialized",
        r"|array-bounds.*|aggressive-loop-optimizations|stringop-overflow=?",
        r"|misleading-indentation|empty-body|unused-value|unused-comparison|multichar",
        r"|address|pointer-compare|string-compare|bool-compare|tautological.*",
        r"|sizeof-pointer-memaccess|memset-.*|div.*-by-zero|int-conversion)\]",
        r"|comparisons like|comparison between pointer"
    );
}

#[derive(Clone, Default)]
pub struct Program {
    /// There is none for a user's own command.
    pub language: Option<&'static Language>,
    /// The main file comes first.
    pub files: Vec<SourceFile>,
    /// The source without its comments.
    pub code: String,
    /// What the compiler said of the plain build.
    pub warnings: String,
}

/// Why a source that gives no answer gets no verdict either.
pub enum Obstacle {
    OlderLanguage(Foreign),
    /// It has functions that nothing calls, like a solution for Exercism or for unit tests.
    OnlyFunctions,
}

pub struct Warning<'a> {
    pub file: &'a SourceFile,
    pub line: usize,
    pub words: String,
}

impl Program {
    pub(super) fn has_fills(&self) -> bool {
        self.language.is_some_and(|language| language.fill.is_some())
    }

    pub(super) fn is_warned_of_unset(&self) -> bool {
        self.warnings.contains("uninitialized")
    }

    /// `first` is the run on the sample, or the build if that has failed.
    pub fn obstacle(&self, first: &Run) -> Option<Obstacle> {
        let language = self.language?;
        let messages = String::from_utf8_lossy(first.error_output());
        let mut blamed = self.files.iter().filter(|file| messages.contains(file.name()));
        let older =
            |file: &SourceFile| (language.older_language)(&language.code(file.text()), &messages);
        if let Some(older) = blamed.find_map(older) {
            return Some(Obstacle::OlderLanguage(older));
        }
        let is_silent = match first.end() {
            End::CompileError => !language.is_interpreted,
            // One line may be a debug print, and is no answer.
            end => end == End::Exit(0) && !first.output().trim_ascii().contains(&b'\n'),
        };
        let main = self.files.first().filter(|_| is_silent)?;
        let code = without_literals(&language.code(main.text()));
        let has_no_start = match language.is_interpreted {
            true => !READS.is_match(&code),
            false => !language.entry.is_match(&self.code) || is_only_functions(&code),
        };
        (has_no_start && DEFINES_FUNCTION.is_match(&code)).then_some(Obstacle::OnlyFunctions)
    }

    /// The first few warnings of GCC or Clang that often point to the slip, one for a line. There
    /// are none unless `report` has a slip to point to.
    pub fn telling_warnings(&self, report: &Report) -> Vec<Warning<'_>> {
        let is_wrong = report.verdict() > Verdict::PresentationError;
        let mut places = HashSet::new();
        let warnings = WARNING.captures_iter(&self.warnings).filter_map(|found| {
            let (all, [name, line, words]) = found.extract();
            let file = self.files.iter().find(|file| file.name() == name)?;
            let line = line.parse().ok()?;
            let words = words.replace("...", " all that is indented below it");
            let is_told = is_wrong && TELLING_WARNING.is_match(all) && places.insert((name, line));
            is_told.then_some(Warning { file, line, words })
        });
        warnings.take(MOST_WARNINGS).collect()
    }
}

/// Whether `code` has functions, and neither reads nor prints.
pub(super) fn is_only_functions(code: &str) -> bool {
    let code = without_literals(code);
    DEFINES_FUNCTION.is_match(&code) && !READS.is_match(&code) && !PRINTS.is_match(&code)
}
