//! The parts of the system and of a toolchain that a program may read.
//!
//! A toolchain's folder may be a home or hold a class's files, so only its usual parts are opened.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Toolchain;
use crate::patterns;

const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

const SYSTEM_PATHS: &[&str] = &[
    "/usr/share",
    "/usr/local/share",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    // Linux, and its distributions that keep packages in a store.
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/nix/store",
    "/gnu/store",
    // macOS, without /System/Volumes, which leads to every file.
    "/System/Library",
    "/System/Cryptexes",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Library/Java",
    "/Applications/Xcode.app",
    "/opt/homebrew/Cellar",
    "/private/var/db/timezone",
    "/private/var/select",
];

patterns! {
    static PART = r"^(s?bin|lib(32|64|exec)?|include|Cellar|\w+-(\w+-)?linux-\w+)$";
    /// The rest of `etc` has passwords and keys, which root could read.
    static SETTINGS = concat!(
        r"^(ld[.-].*|localtime|timezone|passwd|group|nsswitch\.conf|locale\.alias|os-release",
        r"|debian_version|crypto-policies|(clang|fpc|java|mono|python).*)$"
    );
}

pub static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let parts = SYSTEM_PREFIXES.iter().flat_map(|prefix| parts(Path::new(prefix), &[]));
    parts.chain(SYSTEM_PATHS.iter().map(PathBuf::from).filter(|path| path.exists())).collect()
});

/// It includes the system.
pub fn for_toolchain(toolchain: &Toolchain) -> Vec<PathBuf> {
    let is_own =
        |prefix: &&PathBuf| !SYSTEM_PREFIXES.iter().any(|system| prefix.as_os_str() == *system);
    let own_parts = toolchain.language.tools.parts;
    let parts =
        toolchain.prefixes.iter().filter(is_own).flat_map(|prefix| parts(prefix, own_parts));
    let programs = toolchain.programs.iter().map(|(_, path)| path.clone());
    let mut paths: Vec<_> = SYSTEM.iter().cloned().chain(parts).chain(programs).collect();
    paths.sort();
    paths.dedup();
    paths
}

fn parts(prefix: &Path, own_parts: &[&str]) -> Vec<PathBuf> {
    let mut parts = entries(prefix, |name| PART.is_match(name) || own_parts.contains(&name));
    parts.extend(entries(&prefix.join("etc"), |name| SETTINGS.is_match(name)));
    parts
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}
