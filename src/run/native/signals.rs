//! Signals that ask minehint to end, for the commands that must clean up first.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;

use crate::run::Problem;

/// The signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, such a signal only makes [`check`] fail.
pub fn catch() -> Result<(), Problem> {
    let hang_up = [
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ];
    let failed = |error| Problem::io("watch", "for signals", &error);
    for &signal in TERM_SIGNALS.iter().chain(&hang_up).filter(|&&signal| !is_ignored(signal)) {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)
            .map_err(failed)?;
    }
    // Where this was inherited as ignored, the system would throw away each child's exit status.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default()).map_err(failed)?;
    Ok(())
}

pub fn caught() -> Option<i32> {
    Some(CAUGHT.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
}

pub fn check() -> Result<(), Problem> {
    caught().map_or(Ok(()), |_| Err(Problem::cannot_run("the work was interrupted")))
}

/// Whether `nohup` or a shell has told this process to ignore `signal`. Only Linux says.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
