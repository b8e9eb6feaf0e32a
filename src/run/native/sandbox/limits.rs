//! The system's limits on a process, which would otherwise be those of the user's shell.

use rustix::fs::Mode;
use rustix::io::Result;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, umask};
use signal_hook::consts::{SIGKILL, SIGSEGV, SIGXCPU};

use crate::judge::End;

/// Room for a large local array, and just under the most that macOS gives.
const STACK: u64 = 60 << 20;

/// minehint measures time and memory itself, so they have none here.
const LIMITS: [(Resource, Option<u64>); 5] = [
    (Resource::Stack, Some(STACK)),
    (Resource::Nofile, Some(1024)),
    (Resource::As, None),
    (Resource::Data, None),
    (Resource::Cpu, None),
];

/// Raises this process's hard limits to what a program gets, as far as that is allowed.
pub fn raise_hard_limits() {
    let files = (Resource::Fsize, Some(largest_file(super::Bounds::BUILD.file_bytes)));
    for (resource, wanted) in LIMITS.into_iter().chain([files]) {
        let old = getrlimit(resource);
        if lower(old.maximum, wanted) != wanted {
            let _ = setrlimit(resource, Rlimit { maximum: wanted, ..old });
        }
    }
}

/// The option of `ulimit` for a hard limit that is still too low, and may have ended a run so.
pub fn to_blame_for(end: End) -> Option<&'static str> {
    let is_below = |resource, wanted| lower(getrlimit(resource).maximum, wanted) != wanted;
    match end {
        End::Signal(SIGSEGV) if is_below(Resource::Stack, Some(STACK)) => Some("-s"),
        End::Signal(SIGKILL | SIGXCPU) if is_below(Resource::Cpu, None) => Some("-t"),
        _ => None,
    }
}

/// The hard limits stay, since a right program may ask for a larger stack.
pub fn apply(file_bytes: u64) -> Result<()> {
    for (resource, wanted) in LIMITS {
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
