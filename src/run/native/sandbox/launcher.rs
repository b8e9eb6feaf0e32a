//! The helper process that takes on a policy, and then becomes the program.

use std::convert::Infallible;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use super::policy::{Confinement, Policy};
use super::{limits, seatbelt};

pub const NAME: &str = "__launch";

pub fn command(policy: &Policy, program: &Path) -> io::Result<Command> {
    let mut command = super::super::helper_command(NAME)?;
    command.arg(serde_json::to_string(policy)?).arg(program);
    Ok(command)
}

/// Returns only if the program could not be started.
pub fn launch(policy: &OsStr, command: &[OsString]) -> ExitCode {
    if let (Ok(policy), [program, arguments @ ..]) =
        (serde_json::from_slice::<Policy>(policy.as_encoded_bytes()), command)
    {
        let Err(error) = become_program(&policy, program, arguments);
        let _ = write!(io::stderr(), "{}{error}", policy.failure_mark);
    }
    ExitCode::FAILURE
}

fn become_program(
    policy: &Policy,
    program: &OsStr,
    arguments: &[OsString],
) -> Result<Infallible, Box<dyn Error>> {
    limits::apply(policy.file_bytes)?;
    #[cfg(target_os = "linux")]
    restrict(policy)?;
    let mut command = match policy.confinement {
        Confinement::Seatbelt => seatbelt::command(policy, program),
        _ => Command::new(program),
    };
    Err(command.args(arguments).exec().into())
}

#[cfg(target_os = "linux")]
fn restrict(policy: &Policy) -> Result<(), Box<dyn Error>> {
    use rustix::process::{self, Pid, Signal};

    use super::{landlock, privileges, seccomp};

    close_inherited_files()?;
    privileges::hand_over_files(policy)?;
    if let Confinement::Landlock(version) = policy.confinement {
        landlock::restrict(policy, version)?;
    }
    privileges::give_up(policy)?;
    if let Confinement::Landlock(version) = policy.confinement {
        seccomp::restrict(policy, version >= landlock::STOPS_SIGNALS)?;
    }
    // This covers the moment before the watchdog hears of the program. A change of user undoes it.
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    match process::getppid() == Pid::from_raw(policy.parent as i32) {
        true => Ok(()),
        false => Err("minehint has ended".into()),
    }
}

/// The sandbox has no say over a file that is open already, as one that a shell has left open.
#[cfg(target_os = "linux")]
fn close_inherited_files() -> io::Result<()> {
    let names: Vec<_> =
        std::fs::read_dir("/proc/self/fd")?.flatten().map(|fd| fd.file_name()).collect();
    let numbers = names.iter().filter_map(|name| name.to_str()?.parse::<i32>().ok());
    for number in numbers.filter(|&number| number > 2) {
        // The list's own descriptor is in it, and is closed by now.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}
