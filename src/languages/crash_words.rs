//! How a language tells of a crash on standard error.

/// The reasons that point to a cause. Where a message fits several, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CrashKind {
    Index,
    EndOfInput,
    /// An iterator or a collection is empty, which may or may not be for lack of input.
    NothingLeft,
    Stack,
    MissingFile,
    MissingArgument,
    Memory,
}

#[derive(Clone, Copy)]
pub struct Crashes {
    /// The heading of a trace that ends with the innermost call and the error.
    pub reversed_trace: Option<&'static str>,
    /// What stands in front of the reason, where that does not start with an error's name.
    pub lead_ins: &'static [&'static str],
    /// The reason, if the first of these lines gives or announces it in some other way.
    pub reason: for<'a> fn(&[&'a str]) -> Option<&'a str>,
    /// Words in a reason that show its kind.
    pub phrases: &'static [(CrashKind, &'static str)],
    /// The true kind, given that of the phrases, the reason and all of standard error.
    pub closer_kind: fn(Option<CrashKind>, &str, &str) -> Option<CrashKind>,
    /// Parts of the lines that point into the language's own library.
    pub library_paths: &'static [&'static str],
}

impl Crashes {
    pub(super) const USUAL: Self = Self {
        reversed_trace: None,
        lead_ins: &[],
        reason: |_| None,
        phrases: &[],
        closer_kind: |_, _, _| None,
        library_paths: &[],
    };
}

/// `line` from the error's name on, if it starts with one. Java and C# put a package in front.
pub fn named_error(line: &str) -> Option<&str> {
    let name = line.split([':', ' ']).next()?;
    let is_error = ["Error", "Exception", "StopIteration"].iter().any(|end| name.ends_with(end));
    is_error.then(|| &line[name.rfind('.').map_or(0, |dot| dot + 1)..])
}
