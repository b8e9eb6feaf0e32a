//! Finds in a program's own words what the sandbox has refused it.

use crate::patterns;

const LONGEST_QUOTE: usize = 200;

patterns! {
    static NETWORK = concat!(
        "(?i)network is unreachable| (ENETUNREACH|EAI_AGAIN) |failure in name resolution",
        "|UnknownHostException"
    );
    static FILE = "(?i)permission denied| EACCES |AccessDenied|UnauthorizedAccess";
    static OTHER = "(?i)operation not permitted| EPERM$";
}

/// A note, if `text` tells of a refusal.
pub fn refusal(text: &[u8]) -> Option<String> {
    let kinds = [
        (&NETWORK, "has no network"),
        (&FILE, "can use only plain files, and only in its own folder"),
        (&OTHER, "cannot touch other programs, or set a file's permissions, owner or times"),
    ];
    // The last such line is the nearest to the program's end.
    String::from_utf8_lossy(text).lines().rev().find_map(|line| {
        let (_, rule) = kinds.iter().find(|(words, _)| words.is_match(line))?;
        let quote: String = line.trim().chars().take(LONGEST_QUOTE).collect();
        Some(format!("The program runs in a sandbox, and {rule}. It was refused this: {quote}"))
    })
}
