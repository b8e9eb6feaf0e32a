//! Submissions as students hand them in. These tests need the compilers that `.ci/run` installs.

mod blame;
mod cache;
mod layouts;
mod own_files;
mod repeatable;
mod sandbox;
mod toolchains;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::*;

const PYTHON: &str = include_str!("../../submissions/test-beside/mines.py");
const PYTHON_MAIN: &str = include_str!("../../submissions/two-modules/main.py");
const PYTHON_HINT: &str = include_str!("../../submissions/two-modules/squares.py");
const C: &str = include_str!("../../submissions/build-folder/sweep.c");
const C_MAIN: &str = include_str!("../../submissions/include-folder/src/main.c");
const C_HINT: &str = include_str!("../../submissions/main-in-comment/hint.c");
const C_HEADER: &str = include_str!("../../submissions/include-folder/include/hint.h");
const JAVA_MAIN: &str =
    include_str!("../../submissions/maven/src/main/java/course/mines/Sweep.java");
const JAVA_GRID: &str =
    include_str!("../../submissions/maven/src/main/java/course/mines/Grid.java");
const JAVASCRIPT: &str = include_str!("../../solutions/second/right.js");

/// A submission, with the options and the environment that it is judged in.
struct Work {
    folder: Folder,
    tools: Folder,
    path: String,
    options: Vec<&'static str>,
    variables: Vec<(&'static str, String)>,
}

fn work(files: &[(&str, &str)]) -> Work {
    let (folder, tools) = (Folder::new(), Folder::new());
    files.iter().for_each(|(name, text)| drop(folder.write(name, text)));
    let path = format!("{}:{}", tools.path(""), env::var("PATH").unwrap());
    Work { folder, tools, path, options: Vec::new(), variables: Vec::new() }
}

/// `text` with an edit that has to find its place.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old} is not in {text}");
    text.replace(old, new)
}

impl Work {
    /// Puts a shell script in the place of the program `name`.
    fn tool(self, name: &str, script: &str) -> Self {
        let path = self.tools.write(name, &format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Prefers the programs of an environment that `.ci/run` has made.
    fn environment(self, name: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target").join(name).join("bin");
        assert!(folder.exists(), "{} is missing", folder.display());
        Self { path: format!("{}:{}", folder.display(), self.path), ..self }
    }

    fn options(mut self, options: &[&'static str]) -> Self {
        self.options.extend(options);
        self
    }

    fn variable(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Lets minehint find Landlock in this version, or with 0, not at all.
    fn landlock(self, version: u8) -> Self {
        let library = self.tools.path("landlock.so");
        let version = format!("-DVERSION={version}");
        let source = "tests/cli/submissions/landlock-version.c";
        let mut gcc = command("gcc", &["-shared", "-fPIC", &version, source, "-o", &library]);
        finish(gcc.spawn().unwrap(), "").succeeds();
        self.variable("LD_PRELOAD", &library)
    }

    fn command(&self, name: &str) -> Command {
        self.command_with(&["judge", "--json"], name)
    }

    fn command_with(&self, words: &[&str], name: &str) -> Command {
        let mut minehint = command(MINEHINT, words);
        minehint.arg("--runs=0").args(&self.options).arg(self.folder.path(name));
        minehint.env("PATH", &self.path).envs(self.variables.clone());
        minehint
    }

    fn grade(&self, options: &[&str]) -> Outcome {
        finish(self.command_with(&[&["grade"], options].concat(), "").spawn().unwrap(), "")
    }

    /// Judges the file `name`, or with an empty one, the folder.
    #[track_caller]
    fn judge(&self, name: &str) -> Outcome {
        let list = || {
            finish(
                command("ls", &["-lAR", "--full-time", &self.folder.path("")]).spawn().unwrap(),
                "",
            )
            .stdout
        };
        let before = list();
        let outcome = finish(self.command(name).spawn().unwrap(), "");
        assert_eq!(list(), before);
        outcome
    }

    /// Gives the report's notes.
    #[track_caller]
    fn is_accepted(&self, name: &str) -> String {
        let report = self.judge(name).json();
        assert_eq!(report["verdict"], "accepted", "{report:#}");
        report["notes"].to_string()
    }

    /// Each finding is given by its cause, or else by its verdict.
    #[track_caller]
    fn has_findings(&self, name: &str, expected: &[&str]) -> Value {
        let report = self.judge(name).json();
        let findings = report["findings"].as_array().unwrap().iter();
        let found =
            findings.map(|finding| finding["cause"].as_str().or(finding["verdict"].as_str()));
        let mut found: Vec<_> = found.flatten().collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{report:#}");
        report
    }
}
