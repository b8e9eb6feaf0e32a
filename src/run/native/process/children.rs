//! Makes sure that nothing a program starts outlives its run.

use std::io;
use std::process::{Child, Command, Stdio};

/// A program with all that it starts. Dropping this kills them.
pub struct ProcessGroup {
    pub child: Child,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    stays_in_group: bool,
    #[cfg(windows)]
    _job: win32job::Job,
}

impl ProcessGroup {
    #[cfg(unix)]
    pub fn spawn(command: &mut Command, stays_in_group: bool) -> io::Result<Self> {
        spawn_in_own_group(command).map(|child| Self { child, stays_in_group })
    }

    /// Puts the program in a job object, which takes all its processes with it when it is closed.
    #[cfg(windows)]
    pub fn spawn(command: &mut Command, stays_in_group: bool) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.spawn()?;
        // This fails only for a program that has ended already.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Self { child, stays_in_group, _job: job })
    }
}

impl Drop for ProcessGroup {
    /// Errors are passed over here: they mean that the process has ended already.
    fn drop(&mut self) {
        kill_group(self.child.id());
        let _ = self.child.kill();
        let _ = self.child.wait();
        #[cfg(target_os = "linux")]
        orphans::end_after(&self.child, self.stays_in_group);
    }
}

/// Starts a helper that may outlive minehint.
pub fn detach(command: &mut Command) -> io::Result<()> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    spawn_in_own_group(command).map(drop)
}

/// One signal then reaches all that the program starts, and the terminal's Ctrl-C does not.
fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    return orphans::spawn(command);
    #[cfg(not(target_os = "linux"))]
    command.spawn()
}

#[cfg_attr(windows, expect(unused_variables))]
pub fn kill_group(group: u32) {
    #[cfg(unix)]
    if let Some(group) =
        i32::try_from(group).ok().filter(|&id| id > 1).and_then(rustix::process::Pid::from_raw)
    {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

/// A process can leave its group, but Linux lets this one become its parent when it is orphaned.
#[cfg(target_os = "linux")]
mod orphans {
    use std::sync::{LazyLock, Mutex, PoisonError};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    use super::{Child, Command, io};
    use crate::run::native::process::meter::processes;

    /// The children that are no orphans: running programs, and any that a shell left to this
    /// process.
    static SPARED: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Mutex::new(children())
    });

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let mut spared = SPARED.lock().unwrap_or_else(PoisonError::into_inner);
        command.spawn().inspect(|child| spared.push(Pid::from_child(child)))
    }

    pub fn end_after(ended: &Child, stays_in_group: bool) {
        // The group has been killed, and its files are not to be touched until it is gone.
        let group = Pid::from_child(ended);
        while stays_in_group && process::waitpgid(group, WaitOptions::empty()).is_ok() {}
        let mut spared = SPARED.lock().unwrap_or_else(PoisonError::into_inner);
        spared.retain(|&pid| pid != Pid::from_child(ended));
        if stays_in_group {
            return;
        }
        let is_spared = |pid: Pid| {
            spared.contains(&pid)
                || process::getpgid(Some(pid)).is_ok_and(|group| spared.contains(&group))
        };
        let is_killed =
            |&pid: &Pid| !is_spared(pid) && process::kill_process(pid, Signal::KILL).is_ok();
        loop {
            let dying: Vec<_> = children().into_iter().filter(is_killed).collect();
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
        let system = processes(sysinfo::ProcessesToUpdate::All);
        let own = Some(sysinfo::Pid::from_u32(std::process::id()));
        let children = system.processes().values().filter(|process| process.parent() == own);
        children.filter_map(|process| Pid::from_raw(process.pid().as_u32() as i32)).collect()
    }
}
