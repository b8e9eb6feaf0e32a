//! The system's limits on a process, which would otherwise be those of the user's shell.

use rustix::fs::Mode;
use rustix::io::Result;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, umask};

/// Room for a large local array, and just under the most that macOS gives.
const STACK: u64 = 60 << 20;

/// Each with its option of `ulimit`. minehint measures time and memory itself, so they have none.
const LIMITS: [(Resource, Option<u64>, &str); 5] = [
    (Resource::Stack, Some(STACK), "-s"),
    (Resource::Nofile, Some(1024), "-n"),
    (Resource::As, None, "-v"),
    (Resource::Data, None, "-d"),
    (Resource::Cpu, None, "-t"),
];

/// Raises this process's hard limits to what a program gets, and names one that stays too low.
pub fn raise_hard_limits() -> Option<&'static str> {
    let files = (Resource::Fsize, Some(largest_file(super::Bounds::BUILD.file_bytes)), "-f");
    let mut short = None;
    for (resource, wanted, option) in LIMITS.into_iter().chain([files]) {
        let old = getrlimit(resource);
        let is_enough = lower(old.maximum, wanted) == wanted;
        if !is_enough && setrlimit(resource, Rlimit { maximum: wanted, ..old }).is_err() {
            short = Some(option);
        }
    }
    short
}

/// The hard limits stay, since a right program may ask for a larger stack.
pub fn apply(file_bytes: u64) -> Result<()> {
    for (resource, wanted, _) in LIMITS {
        let maximum = getrlimit(resource).maximum;
        setrlimit(resource, Rlimit { current: lower(maximum, wanted), maximum })?;
    }
    for (resource, most) in [(Resource::Fsize, largest_file(file_bytes)), (Resource::Core, 0)] {
        let most = lower(getrlimit(resource).maximum, Some(most));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    umask(Mode::WGRP | Mode::WOTH);
    Ok(())
}

/// This only stops a burst between two looks. A file that reaches it must be past the limit, even if
/// it has replaced one that was there.
fn largest_file(file_bytes: u64) -> u64 {
    2 * file_bytes
}

/// `None` is no limit.
fn lower(one: Option<u64>, other: Option<u64>) -> Option<u64> {
    one.into_iter().chain(other).min()
}
