//! Paths in a source that only the student's own computer has, such as `C:\Users\me\in.txt`.

use crate::languages::Source;
use crate::languages::text::literals;
use crate::patterns;

patterns! {
    static PRIVATE_PATH =
        r"^([A-Za-z]:[\\/]|/(home|Users|root|tmp|mnt|media|Volumes|workspaces?)/)";
}

/// The longest comes first, since one may be the start of another.
pub fn find(source: &Source) -> Vec<String> {
    let is_private = |text: &&str| PRIVATE_PATH.is_match(text);
    let mut paths: Vec<_> = literals(&source.code).into_iter().filter(is_private).collect();
    paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
    paths.into_iter().map(String::from).collect()
}

/// Takes the folders out of each, and gives them as they were.
pub fn cut(source: &mut Source) -> Vec<String> {
    let paths = find(source);
    for path in &paths {
        let name = path.rsplit(['/', '\\']).next().filter(|name| name.contains('.'));
        source.replace(path, name.unwrap_or("./"));
    }
    paths
}
