//! macOS's sandbox, through the program that the system has for it.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use super::policy::Policy;

const RULES: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata mach-host*)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow sysctl-write (sysctl-name "kern.grade_cputype"))
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;

pub fn command(policy: &Policy, program: &OsStr) -> Command {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut rules = RULES.to_owned();
    let reading = policy.readable.iter().chain(&policy.inputs).map(|path| ("file-read*", path));
    let writing = policy.writable.iter().map(|path| ("file-read* file-write*", path));
    for (number, (rights, path)) in reading.chain(writing).enumerate() {
        let Ok(path) = fs::canonicalize(path) else { continue };
        // As a parameter, a path needs no quoting.
        rules += &format!("(allow {rights} (subpath (param \"P{number}\")))\n");
        command.arg([format!("-DP{number}=").as_ref(), path.as_os_str()].join(OsStr::new("")));
    }
    command.arg("-p").arg(rules).arg("--").arg(program);
    command
}
