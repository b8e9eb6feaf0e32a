//! Small pieces of English, and foreign text made safe to print.

/// "1 field", "2 fields".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The characters of `bytes`, with each byte that is not UTF-8 as an error.
pub(crate) fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err))
    })
}

/// A character as it is, or as an escape if a terminal would not just show it.
pub(crate) fn shown(character: Result<char, u8>) -> String {
    match character {
        Ok(plain @ ('\'' | '"' | '\\')) => plain.into(),
        Ok(other) => other.escape_debug().collect(),
        Err(byte) => format!("\\x{byte:02X}"),
    }
}

/// `bytes` as printable text, with an escape for whatever is not.
#[cfg(feature = "judge")]
pub fn escaped(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks().flat_map(|chunk| {
        // This keeps an accent on its letter, as in the names of files from macOS.
        let parts = chunk.valid().split_inclusive(['\'', '"', '\\']).map(|part| {
            let text = part.trim_end_matches(['\'', '"', '\\']);
            format!("{}{}", text.escape_debug(), &part[text.len()..])
        });
        parts.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")))
    });
    chunks.collect()
}

/// Foreign text in quotes, cut short.
#[cfg(feature = "judge")]
pub(crate) fn quoted(bytes: &[u8]) -> String {
    let mut all = characters(bytes).map(shown);
    let start: String = all.by_ref().take(40).collect();
    format!("'{start}{}'", if all.next().is_some() { "…" } else { "" })
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "a, b, c, d, e and 3 more".
#[cfg(feature = "internal")]
pub fn first_few(items: &[String]) -> String {
    const MOST: usize = 5;
    match items.split_at_checked(MOST) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// A file's name, safe to print.
#[cfg(feature = "internal")]
pub fn name_of(path: &std::path::Path) -> String {
    escaped(path.as_os_str().as_encoded_bytes())
}

/// `word` as a shell has to be given it.
#[cfg(feature = "cli")]
pub fn for_shell(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_./-".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// `text` in lines that are narrower than `width`, as far as its words allow.
#[cfg(feature = "judge")]
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    use unicode_width::UnicodeWidthStr;

    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// `value` as JSON with no character that a terminal would obey.
///
/// # Panics
///
/// If `value` cannot be JSON at all, as a map whose keys are not text.
#[cfg(feature = "judge")]
pub fn to_json(value: &impl serde::Serialize) -> String {
    // JSON lets these control characters stand as they are.
    let escaped = |character: char| match character {
        '\x7F'..='\u{9F}' => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    };
    serde_json::to_string_pretty(value)
        .expect("the value can be JSON")
        .chars()
        .map(escaped)
        .collect()
}
