//! Picks a crash's reason and place out of what a language writes to standard error.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    pub reason: String,
    pub place: Option<SourceLine>,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

/// The reasons that point to a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The first character of an empty line was asked for.
    EmptyLine,
    Index,
    EndOfInput,
    MissingFile,
    MissingArgument,
    Memory,
}

/// How the languages say each of those. The first match counts.
const TROUBLES: [(Trouble, &[&str]); 5] = [
    (
        Trouble::EmptyLine,
        &[
            "String index out of range: 0",
            "StringIndexOutOfBoundsException: index 0,length 0",
            "StringIndexOutOfBoundsException: Index 0 out of bounds for length 0",
        ],
    ),
    (
        Trouble::Index,
        &[
            "IndexError",
            "IndexOutOf",
            "out of bounds",
            "out_of_range",
            "index out of range",
            "buffer-overflow",
            "buffer-underflow",
            "__n < this->size()",
            "__pos <= size()",
            "Runtime error 201",
        ],
    ),
    (Trouble::EndOfInput, &["EOFError", "StopIteration", "NoSuchElementException"]),
    (Trouble::MissingFile, &["FileNotFound", "NoSuchFile", "ENOENT", "o such file or directory"]),
    (
        Trouble::Memory,
        &["MemoryError", "OutOfMemory", "out of memory", "bad_alloc", "memory allocation of"],
    ),
];

/// What stands in front of the reason, in the languages that do not start with an error's name.
const LEAD_INS: [&str; 7] = [
    "panic: ",
    ": runtime error: ",
    "ERROR: AddressSanitizer: ",
    "terminate called after throwing an instance of ",
    "Assertion ",
    "FATAL ERROR: ",
    "fatal error: ",
];

const SOURCE_EXTENSIONS: [&str; 13] =
    ["c", "cc", "cpp", "cxx", "cs", "go", "java", "js", "cjs", "mjs", "pas", "py", "rs"];

/// Parts of the lines that point into a language's own library, or into the judge's.
const LIBRARIES: [&str; 12] = [
    " in _",
    "../sysdeps/",
    "/usr/",
    "/lib/python",
    "\\Lib\\",
    "site-packages",
    "java.base/",
    "node:",
    "/rustc/",
    "/library/",
    "libsanitizer",
    "minehint-prelude",
];

impl Crash {
    pub fn find(errors: &[u8]) -> Option<Self> {
        let errors = String::from_utf8_lossy(errors);
        let mut lines: Vec<_> = errors.lines().map(str::trim_end).collect();
        // Python tells the story in order, and ends with the innermost call and the error.
        if errors.contains("Traceback (most recent call last)") {
            lines.reverse();
        }
        let (at, reason) = (0..lines.len()).find_map(|at| Some((at, reason(&lines[at..])?)))?;
        let place = lines[at..].iter().chain(&lines[..at]).find_map(|line| SourceLine::find(line));
        let is_said = |phrases: &&[&str]| phrases.iter().any(|phrase| reason.contains(phrase));
        let trouble =
            TROUBLES.iter().find(|(_, phrases)| is_said(phrases)).map(|(trouble, _)| *trouble);
        let trouble = trouble.or(is_missing_row(reason).then_some(Trouble::Index));
        let wants_argument = reason.starts_with("IndexError") && errors.contains("sys.argv[");
        let trouble = if wants_argument { Some(Trouble::MissingArgument) } else { trouble };
        Some(Self { reason: reason.into(), place, trouble })
    }

    /// Whether both are one crash, whatever the numbers in their reasons.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |crash: &Self| crash.reason.replace(|c: char| !c.is_alphabetic(), "");
        words(self) == words(other) || (self.trouble.is_some() && self.trouble == other.trouble)
    }
}

/// The reason, if the first of `lines` gives or announces it.
fn reason<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let line = lines[0];
    if line.contains("panicked at ") {
        return lines.get(1).copied();
    }
    if let Some((_, reason)) = LEAD_INS.iter().find_map(|lead_in| line.split_once(lead_in)) {
        return reason.split(" on ").next();
    }
    if line.starts_with("Runtime error ") {
        return line.split(" at ").next();
    }
    let line = line
        .strip_prefix("Exception in thread ")
        .and_then(|rest| Some(rest.split_once("\" ")?.1))
        .unwrap_or(line);
    let name = line.split([':', ' ']).next()?;
    let is_error = ["Error", "Exception", "StopIteration"].iter().any(|end| name.ends_with(end));
    // Java and C# put a package in front of the name.
    is_error.then(|| &line[name.rfind('.').map_or(0, |dot| dot + 1)..])
}

/// JavaScript has no index error: a missing row is `undefined`, and indexing that fails.
fn is_missing_row(reason: &str) -> bool {
    let index = reason
        .split_once("properties of undefined (")
        .and_then(|(_, rest)| rest.split('\'').nth(1));
    index.is_some_and(|index| index.parse::<i32>().is_ok())
}

impl SourceLine {
    /// The place in the program's own source that `line` names.
    pub fn find(line: &str) -> Option<Self> {
        if LIBRARIES.iter().any(|library| line.contains(library)) {
            return None;
        }
        line.match_indices('.').find_map(|(dot, _)| {
            let extension = line[dot + 1..].split(|c: char| !c.is_ascii_alphabetic()).next()?;
            let (path, rest) = line.split_at(dot + 1 + extension.len());
            let rest = ["\", line ", ":line ", ":", "("]
                .iter()
                .find_map(|link| rest.strip_prefix(link))?;
            let number = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            let file = path.rsplit(['/', '\\', '(', '"', ' ', '\t']).next()?;
            SOURCE_EXTENSIONS.contains(&extension).then(|| Self { file: file.into(), line: number })
        })
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of {}", self.line, self.file.escape_debug())
    }
}
