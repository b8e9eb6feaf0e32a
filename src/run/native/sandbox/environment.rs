//! The few variables that a program gets. The user's own may hold secrets, and change results.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::Task;

/// They say where the system and its compilers are.
const PASSED_ON: &[&str] = if cfg!(windows) {
    &[
        "SystemRoot",
        "SystemDrive",
        "ComSpec",
        "PATHEXT",
        "ProgramData",
        "ProgramFiles",
        "ProgramFiles(x86)",
    ]
} else {
    &["DEVELOPER_DIR", "SDKROOT"]
};

const OWN_FOLDERS: &[&str] = if cfg!(windows) {
    &["HOME", "TMPDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMP", "TEMP"]
} else {
    &["HOME", "TMPDIR"]
};

/// Messages are read, so they have to be in English.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

pub fn variables(task: &Task<'_>, readable: &[PathBuf]) -> Vec<(OsString, OsString)> {
    let mut variables = vec![("PATH", search_path(task, readable)), ("LANG", LOCALE.into())];
    variables.extend(OWN_FOLDERS.iter().map(|&name| (name, task.home.into())));
    variables.extend(PASSED_ON.iter().filter_map(|&name| Some((name, env::var_os(name)?))));
    variables.extend(task.step.variables.iter().cloned());
    let variables = variables.into_iter().map(|(name, value)| (name.into(), value));
    variables.chain(task.toolchain.variables.iter().cloned()).collect()
}

/// The toolchain's own folders, and then those of the user's `PATH` that a program could use.
fn search_path(task: &Task<'_>, readable: &[PathBuf]) -> OsString {
    let own = task.toolchain.programs.iter().filter_map(|(_, path)| path.parent().map(Into::into));
    let is_usable =
        |folder: &PathBuf| cfg!(windows) || readable.iter().any(|path| folder.starts_with(path));
    let of_user = env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<PathBuf> =
        own.chain(env::split_paths(&of_user).filter(is_usable)).collect();
    folders.dedup();
    env::join_paths(folders).unwrap_or_default()
}
