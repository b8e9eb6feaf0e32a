//! Finds the line of the program's own source that a stack trace or a compiler points to.

use std::fmt;
use std::path::Path;

use super::LANGUAGES;

/// One file of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl SourceFile {
    /// A file that the compiler's messages and stack traces call `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    #[doc(hidden)]
    pub fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.text
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    pub text: Option<String>,
}

impl SourceLine {
    /// The first place in `lines` that lies in `sources`, or else in no known library.
    pub fn find<'a>(
        mut lines: impl Iterator<Item = &'a str> + Clone,
        sources: &[SourceFile],
    ) -> Option<Self> {
        let own = lines
            .clone()
            .find_map(|line| sources.iter().find_map(|source| Self::in_source(line, source)));
        own.or_else(|| lines.find_map(Self::in_any_file))
    }

    /// The place of the first error in a compiler's messages.
    pub fn of_first_error(messages: &[u8], sources: &[SourceFile]) -> Option<Self> {
        let messages = String::from_utf8_lossy(messages);
        let is_error =
            |line: &&str| ["error", "fatal"].iter().any(|word| line.to_lowercase().contains(word));
        let from_first_error = messages.lines().skip_while(move |line| !is_error(line));
        // An error in a library follows the line that uses it, and before that the include.
        let uses = messages.lines().filter(|line| line.contains("required from"));
        Self::find(from_first_error.chain(uses).chain(messages.lines()), sources)
    }

    fn in_source(message: &str, source: &SourceFile) -> Option<Self> {
        let short_name = source.name.rsplit(['/', '\\']).next()?;
        let line = message.match_indices(short_name).find_map(|(at, _)| {
            let before = &message[..at];
            let after = &message[at + short_name.len()..];
            let is_whole_name =
                before.is_empty() || before.ends_with(['/', '\\', '(', '"', ' ', '\t']);
            number(before, after).filter(|_| is_whole_name)
        })?;
        // Node.js blames a missing brace on the line after the last.
        let line = line.min(source.text.lines().count() as u32);
        let text =
            source.text.lines().nth((line as usize).checked_sub(1)?).map(|text| text.trim().into());
        (!is_library(&message.replace(&source.name, ""))).then(|| Self {
            file: source.name.clone(),
            line,
            text,
        })
    }

    fn in_any_file(message: &str) -> Option<Self> {
        let found = message.match_indices('.').find_map(|(dot, _)| {
            let extension = message[dot + 1..].split(|c: char| !c.is_ascii_alphabetic()).next()?;
            let (path, after) = message.split_at(dot + 1 + extension.len());
            // Only between quotes is it clear that a space is part of the name.
            let ends: &[char] = if after.starts_with('"') {
                &['/', '\\', '"']
            } else {
                &['/', '\\', '(', ' ', '\t']
            };
            let file = path.rsplit(ends).next()?;
            let line = number(&path[..path.len() - file.len()], after)?;
            let is_code = LANGUAGES.iter().any(|language| language.is_code(Path::new(file)));
            is_code.then(|| Self { file: file.into(), line, text: None })
        });
        found.filter(|_| !is_library(message))
    }
}

fn is_library(message: &str) -> bool {
    let mut paths = LANGUAGES.iter().flat_map(|language| language.crashes.library_paths);
    paths.any(|path| message.contains(path))
}

/// The line number that stands beside a file's name. Only Pascal puts it in front.
fn number(before: &str, after: &str) -> Option<u32> {
    let behind = ["\", line ", ", line ", ":line ", ":", "("]
        .iter()
        .find_map(|link| after.strip_prefix(link));
    let text = behind.or_else(|| before.rsplit_once(",  line ").map(|(_, rest)| rest))?;
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of {}", self.line, crate::words::escaped(self.file.as_bytes()))
    }
}
