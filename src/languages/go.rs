//! Go.

use super::{BuildCache, CrashKind, Crashes, Job, Language, Role, Source, Step, Tools, USUAL};
use crate::patterns;

patterns! {
    static MAIN = r"\bfunc\s+main\s*\(";
    static MAIN_PACKAGE = r"\bpackage\s+main\b";
    static IMPORT = r"\bimport\s*(?:\([^)]*\)|.*)";
    static MODULE = r"(?m)^(module\s.*)";
    static MISSING_PACKAGE = concat!(
        r"(?:provides|providing) package ([^\s:;]+)|cannot find package \x22([^\x22]+)",
        r"|package (\S+) is not in"
    );
}

pub static GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    manifest: Some("go.mod"),
    tools: Tools {
        compilers: &["go"],
        install: ("golang-go", "Go"),
        version: "version",
        locate: &["env", "GOROOT"],
        parts: &["src", "pkg", "go.env", "VERSION"],
        cache: Some(BuildCache {
            variable: "GOCACHE",
            fill: || offline_build().flags("bufio bytes fmt io/ioutil log os sort strings"),
        }),
        ..USUAL.tools
    },
    entry: &MAIN,
    imports: &IMPORT,
    shares_folder: true,
    prepare: |sources| prepare(sources),
    build,
    run: |job| match MAIN_PACKAGE.is_match(&job.sources[0].code) {
        true => Ok(Step::new(job.program())),
        false => Err("A program has to start with 'package main'."),
    },
    missing_import: &MISSING_PACKAGE,
    trivial: "package main\nimport \"fmt\"\nfunc main() { fmt.Print(\"ok\") }",
    crashes: Crashes {
        lead_ins: &["panic: ", "fatal error: "],
        phrases: &[(CrashKind::Index, "index out of range")],
        library_paths: &["/go/src/"],
        ..Crashes::USUAL
    },
    ..USUAL
};

/// The files of a folder are one package, and see each other with no import.
fn prepare(sources: &mut [Source]) {
    let folder = sources[0].name.with_file_name("");
    for source in sources {
        let name = source.name.to_string_lossy();
        if source.name.ends_with("go.mod") {
            // With only its name left, Go neither asks for another version nor downloads.
            source.bytes = MODULE.captured(&source.code).concat().into();
        } else if source.name.with_file_name("") == folder
            && name.ends_with(".go")
            && !name.ends_with("_test.go")
            && !source.is_entry
        {
            source.role = Role::Compiled;
        }
    }
}

fn build(job: &Job<'_>) -> Vec<Step> {
    vec![offline_build().arg("-o").arg(job.program()).args(job.compiled())]
}

fn offline_build() -> Step {
    let step = Step::new("go").arg("build").env("GOFLAGS", "-mod=mod").env("GOPROXY", "off");
    step.env("GO111MODULE", "on").env("CGO_ENABLED", "0")
}
