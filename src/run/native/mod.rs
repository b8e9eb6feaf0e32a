//! Processes, their sandbox and their temporary folders on this machine.

pub mod cache;
mod folders;
mod precompiled;
pub(super) mod process;
mod sandbox;
pub(super) mod scratch;
pub mod signals;
mod toolchain;
mod watchdog;

use std::ffi::OsString;
use std::process::ExitCode;

pub(super) use self::precompiled::{Header, Headers};
pub use self::sandbox::{Sandbox, User};
pub(super) use self::sandbox::{Task, refusal};
pub(super) use self::toolchain::Toolchain;
pub use self::toolchain::Toolchains;

/// Does the job of a helper process, if minehint has started itself as one with `arguments`.
/// A program that uses [`Sandbox`] has to call this first.
pub fn serve_as_helper(arguments: &[OsString]) -> Option<ExitCode> {
    match arguments {
        #[cfg(unix)]
        [_, name, policy, command @ ..] if name == sandbox::launcher::NAME => {
            Some(sandbox::launcher::launch(policy, command))
        }
        [_, name, folder] if name == watchdog::NAME => Some(watchdog::watch(folder.as_ref())),
        [_, name, folder, compiler, flags @ ..] if name == precompiled::NAME => {
            Some(precompiled::make(folder.as_ref(), compiler, flags))
        }
        _ => None,
    }
}

/// A command that starts this program again, even if its file has been replaced since.
fn helper_command(helper: &str) -> std::io::Result<std::process::Command> {
    let path =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = std::process::Command::new(path);
    command.arg(helper);
    Ok(command)
}
