//! Measures the memory that a program and its children hold, and the time that they have had.
//!
//! A limit on address space would be simpler, but the JVM and the sanitizers reserve far more than
//! they use. Wall time would be simpler too, but it fails a right program on a busy machine.

use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// The shortest time between two looks. Most runs are over before the first.
const INTERVAL: Duration = Duration::from_millis(25);

/// A program that has not had the processor for this long, and does not want it, is asleep.
const ASLEEP_AFTER: Duration = Duration::from_millis(100);

pub struct Meter {
    root: Pid,
    /// Whether all that it starts is in its process group.
    stays_in_group: bool,
    pub memory: u64,
    /// The bytes in files that they hold open, and that are in no folder any more.
    pub deleted_files: u64,
    /// The wall time, without the waits for a processor.
    pub time: Duration,
    processor_time: Duration,
    /// Processor time that is not in `time` yet, since the system counts it in steps.
    uncharged: Duration,
    last_look: Instant,
    last_busy: Instant,
    interval: Duration,
}

impl Meter {
    pub fn new(root: u32, stays_in_group: bool) -> Self {
        let now = Instant::now();
        Self {
            root: Pid::from_u32(root),
            stays_in_group,
            memory: 0,
            deleted_files: 0,
            time: Duration::ZERO,
            processor_time: Duration::ZERO,
            uncharged: Duration::ZERO,
            last_look: now,
            last_busy: now,
            interval: INTERVAL,
        }
    }

    /// Brings the figures up to date if that is due, and returns whether it was.
    pub fn look(&mut self) -> bool {
        let now = Instant::now();
        if now < self.last_look + self.interval {
            return false;
        }
        // Reading every process of the machine would take an eighth of a core.
        let group = self.stays_in_group.then(|| group_of(self.root));
        let system =
            processes(group.as_deref().map_or(ProcessesToUpdate::All, ProcessesToUpdate::Some));
        let is_ours = |process: &&Process| {
            let parent = |process: &&Process| system.process(process.parent()?);
            let mut line = std::iter::successors(Some(*process), parent).take(64);
            self.stays_in_group || line.any(|process| process.pid() == self.root)
        };
        let family: Vec<_> = system.processes().values().filter(is_ours).collect();
        self.memory = family.iter().map(|process| process.memory()).sum();
        #[cfg(target_os = "linux")]
        {
            self.deleted_files = deleted_files(family.iter().map(|process| process.pid()));
        }

        let used = family.iter().map(|process| process.accumulated_cpu_time()).sum();
        let used = Duration::from_millis(used);
        let gained = used.saturating_sub(std::mem::replace(&mut self.processor_time, used));
        // Other systems give this status to every process, so it says nothing there.
        let wants_processor = cfg!(target_os = "linux")
            && family.iter().any(|process| process.status() == ProcessStatus::Run);
        self.charge(now, gained, wants_processor);
        // On a machine with very many processes, looking must not take the program's time.
        self.interval = INTERVAL.max(8 * now.elapsed()).min(8 * INTERVAL);
        true
    }

    pub fn time_until_now(&self) -> Duration {
        self.time + self.last_look.elapsed()
    }

    fn charge(&mut self, now: Instant, gained: Duration, wants_processor: bool) {
        // In a longer gap minehint itself was held up, as when a laptop sleeps.
        let passed = (now - std::mem::replace(&mut self.last_look, now)).min(2 * self.interval);
        if wants_processor || !gained.is_zero() {
            self.last_busy = now;
        }
        let owed = self.uncharged + gained;
        let charged = if now - self.last_busy < ASLEEP_AFTER { passed.min(owed) } else { passed };
        self.uncharged = owed.saturating_sub(charged).min(INTERVAL);
        self.time += charged;
    }
}

#[cfg(target_os = "linux")]
fn deleted_files(processes: impl Iterator<Item = Pid>) -> u64 {
    use std::os::unix::fs::MetadataExt;

    let open = processes.flat_map(|pid| std::fs::read_dir(format!("/proc/{pid}/fd"))).flatten();
    let files = open.flatten().flat_map(|entry| entry.path().metadata());
    let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
    let sizes: std::collections::HashMap<_, _> =
        deleted.map(|file| ((file.dev(), file.ino()), file.len())).collect();
    sizes.into_values().fold(0, u64::saturating_add)
}

/// The members of a process group. Only Linux has a sandbox that keeps a program to one.
fn group_of(leader: Pid) -> Vec<Pid> {
    #[cfg(target_os = "linux")]
    {
        use nix::unistd;

        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let group = |id: u32| unistd::getpgid(Some(unistd::Pid::from_raw(id as i32)));
        let is_member =
            |&id: &u32| group(id).is_ok_and(|own| own.as_raw() as u32 == leader.as_u32());
        ids.filter(is_member).map(Pid::from_u32).collect()
    }
    #[cfg(not(target_os = "linux"))]
    vec![leader]
}

pub fn processes(which: ProcessesToUpdate<'_>) -> System {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(which, false, wanted);
    system
}
