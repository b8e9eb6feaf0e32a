//! Makes sure that nothing a program starts outlives its run.

use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

pub struct Children {
    /// Children that a shell gave this process before it began. They are not the program's.
    #[cfg(target_os = "linux")]
    inherited: Vec<Pid>,
}

impl Children {
    pub fn new() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            inherited: orphans::adopt(),
        }
    }

    /// Gives the program a process group of its own, so that one signal reaches all of it.
    pub fn spawn(&self, command: &mut Command) -> std::io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn()
    }

    /// Errors are passed over here: they mean that the process has ended already.
    pub fn kill(&self, child: &mut Child) {
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
        let _ = child.wait();
        #[cfg(target_os = "linux")]
        orphans::kill(&self.inherited);
    }
}

/// A process can leave its group, but Linux lets this one become its parent when it is orphaned.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// Returns the children that there are already.
    pub fn adopt() -> Vec<Pid> {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        children()
    }

    pub fn kill(spared: &[Pid]) {
        let killed =
            |pid: &Pid| !spared.contains(pid) && process::kill_process(*pid, Signal::KILL).is_ok();
        loop {
            let dying: Vec<_> = children().into_iter().filter(killed).collect();
            if dying.is_empty() {
                return;
            }
            // Once they are gone, their own children are this process's.
            for pid in dying {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }

    fn children() -> Vec<Pid> {
        // Nearly always there are none, and this says so without a search.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::All, peek).is_err() {
            return Vec::new();
        }
        let own_id = std::process::id().to_string();
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            // The line is "pid (name) state parent ...", and the name may hold anything.
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit(')').next()?.split_whitespace().nth(1)? == own_id).then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
