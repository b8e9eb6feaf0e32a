//! The command, run as a user runs it.

mod annotate;
#[cfg(unix)]
mod classes;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
mod formats;
#[cfg(target_os = "linux")]
mod marking;
mod programs;
mod solving;
mod sources;
#[cfg(target_os = "linux")]
mod submissions;
mod tools;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use serde_json::Value;

const MINEHINT: &str = env!("CARGO_BIN_EXE_minehint");
const SAMPLE: &str = include_str!("../cases/statement/uva-sample.in");
const ANSWER: &str = include_str!("../cases/statement/uva-sample.out");

#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn command(program: impl AsRef<Path>, args: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "RUST_BACKTRACE"] {
        command.env_remove(variable);
    }
    // No result is kept, least of all in the user's own cache.
    command.env("XDG_CACHE_HOME", "/dev/null");
    command
}

fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Outcome {
    let (stdin, input) = (child.stdin.take(), input.as_ref().to_vec());
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn minehint(args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(command(MINEHINT, args).spawn().unwrap(), input)
}

/// `text` as Notepad and PowerShell save it when they use UTF-16.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

impl Outcome {
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn fails(self, status: i32, saying: &str) -> String {
        assert!(self.status == status && self.stderr.contains(saying), "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Value {
        let report: Value =
            serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"));
        assert_eq!(self.status, i32::from(report["verdict"] != "accepted"));
        report
    }
}

/// A folder that is removed at the end of the test.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, text: &str) -> String {
        std::fs::create_dir_all(Path::new(&self.path(name)).with_file_name("")).unwrap();
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
