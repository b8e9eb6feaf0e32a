//! A process that cleans up when minehint is killed and cannot do that itself.
//!
//! It is told of each program that starts and ends. If its input ends, minehint is gone.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use super::folders;
use super::process::{ProcessGroup, kill_group};

pub const NAME: &str = "__watch";

/// How long killed programs get to stop writing.
const SETTLING_TIME: Duration = Duration::from_millis(200);

pub struct Watchdog(ProcessGroup);

impl Watchdog {
    pub fn start(folder: &Path) -> io::Result<Self> {
        let mut command = super::helper_command(NAME)?;
        command.arg(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        ProcessGroup::spawn(&mut command, true).map(Self)
    }

    /// The first call with a process group puts it under watch, and the second releases it.
    pub fn toggle(&self, group: u32) {
        if let Some(mut input) = self.0.child.stdin.as_ref() {
            // A watchdog that has been killed is no reason to stop.
            let _ = input.write_all(format!("{group}\n").as_bytes());
        }
    }
}

pub fn watch(folder: &Path) -> ExitCode {
    let mut groups = HashSet::new();
    for group in io::stdin().lines().map_while(|line| line.ok()?.parse().ok()) {
        if !groups.remove(&group) {
            groups.insert(group);
        }
    }
    groups.into_iter().for_each(kill_group);
    std::thread::sleep(SETTLING_TIME);
    if folders::is_scratch(folder) {
        folders::remove(folder, folder);
    }
    ExitCode::SUCCESS
}
