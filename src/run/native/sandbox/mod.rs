//! Keeps a student's program to its own folder.
//!
//! minehint starts itself as a launcher, which takes on the limits and then becomes the program. A
//! thread that restricts itself would not do, since its child could still signal minehint.

mod environment;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(unix)]
pub(super) mod launcher;
#[cfg(unix)]
mod limits;
mod policy;
#[cfg(target_os = "linux")]
mod privileges;
mod readable;
mod refusal;
#[cfg(unix)]
mod seatbelt;
#[cfg(target_os = "linux")]
mod seccomp;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::{Command, Stdio};

use self::policy::{Confinement, Policy};
pub use self::refusal::refusal;
use super::process::{self, Bounds, Outcome};
use super::scratch::{self, Scratch};
use super::toolchain::Toolchain;
use super::{cache, folders};
use crate::languages::Step;
use crate::run::Problem;

/// It writes its own file, and can neither read nor write the two beside its folder.
const DECOY_TEST: &str = r#"echo >own/file && ! (read line <decoy) && ! (echo >new) && echo ok"#;

#[derive(Debug)]
pub struct Sandbox {
    confinement: Confinement,
    /// Whether the user has asked for no confinement.
    is_waived: bool,
    user: User,
}

/// Whom programs run as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum User {
    Same,
    /// Only root on Linux can choose this, and for anyone else it is the same user.
    Nobody,
}

/// One build or run.
pub struct Task<'a> {
    pub step: &'a Step,
    pub toolchain: &'a Toolchain,
    pub scratch: &'a Scratch,
    /// The one folder that it may write, with the next two inside it.
    pub folder: &'a Path,
    pub working_folder: &'a Path,
    pub home: &'a Path,
    /// What else it reads, in the scratch folder or the cache.
    pub inputs: &'a [&'a Path],
    pub stdin: Stdio,
    pub is_build: bool,
}

impl Sandbox {
    /// The best that this system has, once that has stopped a test program at a decoy.
    pub fn new(user: User) -> Result<Self, Problem> {
        let sandbox = Self { confinement: best_confinement(), ..Self::none(User::Same) };
        let works = sandbox.is_confining() && sandbox.protects_a_decoy()?;
        let confinement = if works { sandbox.confinement } else { Confinement::None };
        Ok(Self { confinement, is_waived: false, ..Self::none(user) })
    }

    /// Programs still get a home, variables and limits of their own.
    pub fn none(user: User) -> Self {
        #[cfg(unix)]
        limits::raise_hard_limits();
        let user = if cfg!(target_os = "linux") && is_root() { user } else { User::Same };
        Self { confinement: Confinement::None, is_waived: true, user }
    }

    pub fn is_confining(&self) -> bool {
        self.confinement != Confinement::None
    }

    /// Whether programs were meant to be confined, and this system cannot do that.
    pub fn is_missing(&self) -> bool {
        !self.is_confining() && !self.is_waived
    }

    /// Landlock's first version refuses to move a file to another folder.
    pub(in crate::run) fn lets_files_move(&self) -> bool {
        self.confinement != Confinement::Landlock(1)
    }

    pub(in crate::run) fn run(
        &self,
        task: Task<'_>,
        bounds: Bounds<'_>,
        tick: &dyn Fn(),
    ) -> Result<Outcome, Problem> {
        fs::create_dir_all(task.home).map_err(scratch::unusable)?;
        let readable = readable::for_toolchain(task.toolchain);
        let mut variables = environment::variables(&task, &readable);
        let mut writable = vec![task.folder.to_owned()];
        if let Some(shared) = task.toolchain.language.tools.cache.filter(|_| task.is_build) {
            // A student's build writes only to a copy.
            let copy = task.scratch.path.join(shared.variable);
            if self.can_use_cache() && !copy.exists() {
                task.toolchain.filled_cache().into_iter().for_each(|path| cache::copy(path, &copy));
            }
            fs::create_dir_all(&copy).map_err(scratch::unusable)?;
            variables.push((shared.variable.into(), copy.clone().into()));
            writable.push(copy);
        }
        if self.user == User::Nobody {
            folders::set_mode(&task.scratch.path, 0o711);
        }
        let policy = Policy {
            readable: policy::names(&readable),
            inputs: policy::names(task.inputs),
            writable: policy::names(&writable),
            is_build: task.is_build,
            file_bytes: bounds.file_bytes,
            ..self.policy()
        };
        let mut command = policy.command(task.toolchain.resolve(&task.step.words[0]))?;
        command.args(&task.step.unshown).args(&task.step.words[1..]);
        command.env_clear().envs(variables).current_dir(task.working_folder).stdin(task.stdin);
        let bounds = Bounds {
            folder: Some(task.folder),
            on_group: &|group| task.scratch.watchdog.iter().for_each(|dog| dog.toggle(group)),
            stays_in_group: matches!(self.confinement, Confinement::Landlock(_)),
            ..bounds
        };
        let outcome = process::run(&mut command, bounds, tick)?;
        if let Some(reason) = outcome.errors.strip_prefix(policy.failure_mark.as_bytes()) {
            return Err(cannot_launch(task.toolchain.resolve(&task.step.words[0]), reason));
        }
        #[cfg(unix)]
        if let Some(option) = limits::to_blame_for(outcome.end) {
            let message = format!(
                "the program has crashed, perhaps only because this shell's `ulimit {option}` is low"
            );
            return Err(Problem::cannot_run(message)
                .help("start minehint from a shell in which that limit is not set"));
        }
        Ok(outcome)
    }

    /// Another user must not own anything in this one's cache.
    pub(in crate::run) fn can_use_cache(&self) -> bool {
        self.user == User::Same
    }

    fn policy(&self) -> Policy {
        Policy {
            confinement: self.confinement,
            user: self.user,
            readable: policy::names(&readable::SYSTEM),
            inputs: Vec::new(),
            writable: Vec::new(),
            is_build: false,
            file_bytes: Bounds::BUILD.file_bytes,
            parent: std::process::id(),
            failure_mark: format!("{:016x}", RandomState::new().hash_one(())),
        }
    }

    fn protects_a_decoy(&self) -> Result<bool, Problem> {
        let scratch = Scratch::new()?;
        scratch::write(&scratch.path.join("decoy"), b"secret\n")?;
        scratch::write(&scratch.path.join("own/file"), b"")?;
        let writable = policy::names(&[scratch.path.join("own")]);
        let mut command = Policy { writable, ..self.policy() }.command(Path::new("/bin/sh"))?;
        command
            .args(["-c", DECOY_TEST])
            .env_clear()
            .current_dir(&scratch.path)
            .stdin(Stdio::null());
        Ok(process::run(&mut command, Bounds::BUILD, &|| {})?.output == b"ok\n")
    }
}

impl Policy {
    /// A command that starts `program` under this policy. Windows has no launcher.
    fn command(&self, program: &Path) -> Result<Command, Problem> {
        #[cfg(unix)]
        return launcher::command(self, program)
            .map_err(|error| Problem::io("start", "minehint", &error));
        #[cfg(not(unix))]
        Ok(Command::new(program))
    }
}

fn cannot_launch(program: &Path, reason: &[u8]) -> Problem {
    let name = crate::words::name_of(program.file_name().unwrap_or_default().as_ref());
    let reason = crate::words::escaped(reason.trim_ascii());
    let problem = Problem::cannot_run(format!("cannot start {name}: {reason}"));
    match program.ancestors().any(folders::is_scratch) {
        true => problem
            .help("programs may be forbidden in the temporary folder; name another in TMPDIR"),
        false => problem,
    }
}

fn best_confinement() -> Confinement {
    #[cfg(target_os = "linux")]
    return landlock::version().map_or(Confinement::None, Confinement::Landlock);
    #[cfg(not(target_os = "linux"))]
    if cfg!(target_os = "macos") { Confinement::Seatbelt } else { Confinement::None }
}

fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}
