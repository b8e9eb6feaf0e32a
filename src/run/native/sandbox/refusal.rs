//! Finds in a program's own words what the sandbox has refused it.

use crate::patterns;

const LONGEST_QUOTE: usize = 200;

patterns! {
    static SHARED_MEMORY = r"_multiprocessing\.SemLock\(";
    static NETWORK = concat!(
        "(?i)network is unreachable| (ENETUNREACH|EAI_AGAIN) |failure in name resolution",
        "|UnknownHostException"
    );
    static FILE = "(?i)permission denied| EACCES |AccessDenied|UnauthorizedAccess";
    static OTHER = "(?i)operation not permitted| EPERM$";
}

/// A note, if `text` tells of a refusal in words that are not from the program's own `code`.
pub fn refusal(text: &[u8], code: &str) -> Option<String> {
    let text = String::from_utf8_lossy(text);
    let rules = [
        (&SHARED_MEMORY, "has no shared memory, which multiprocessing needs"),
        (&NETWORK, "has no network"),
        (&FILE, "can use only plain files, and only in its own folder"),
        (&OTHER, "cannot touch other programs or the system"),
    ];
    rules.into_iter().find_map(|(words, rule)| {
        let is_told =
            |line: &&str| words.find(line).is_some_and(|said| !code.contains(said.as_str()));
        let line = text.lines().rfind(is_told)?;
        let quote: String = line.trim().chars().take(LONGEST_QUOTE).collect();
        Some(format!("The program runs in a sandbox, and {rule}. It was refused this: {quote}"))
    })
}
