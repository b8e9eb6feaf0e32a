//! Rust, without Cargo.

use std::env::consts::DLL_SUFFIX;

use super::{CrashKind, Crashes, Job, Language, Step, Tools, USUAL};
use crate::patterns;

patterns! {
    static MAIN = r"\bfn\s+main\s*\(";
    static IMPORT = r"\b(?:mod|use|extern\s+crate)\s+\w+";
    static PACKAGE_NAME = r#"(?m)^name\s*=\s*"([\w-]+)""#;
    static MISSING_CRATE =
        r"(?:crate or module|unlinked crate|missing crate|find crate for|found for module) `(\w+)";
}

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    manifest: Some("Cargo.toml"),
    tools: Tools {
        compilers: &["rustc"],
        install: ("rustc", "Rust, with rustup"),
        locate: &["--print", "sysroot"],
        ..USUAL.tools
    },
    entry: &MAIN,
    imports: &IMPORT,
    settings: &["--edition=2021", "--edition=2024", "--edition=2015"],
    build,
    missing_import: &MISSING_CRATE,
    trivial: "fn main() { print!(\"ok\") }",
    crashes: Crashes {
        reason: |lines| lines.get(1).copied().filter(|_| lines[0].contains("panicked at ")),
        phrases: &[(CrashKind::Memory, "memory allocation of")],
        library_paths: &["/rustc/", "/library/"],
        ..Crashes::USUAL
    },
    ..USUAL
};

fn build(job: &Job<'_>) -> Vec<Step> {
    let compile =
        || job.compile().env("CARGO_PKG_NAME", "solution").env("CARGO_PKG_VERSION", "0.1.0");
    let rustc = || compile().flags("-O -Awarnings").flags(job.settings);
    let program = rustc().arg("--crate-name=solution").arg(job.main()).arg("-o").arg(job.program());
    let file = |name: &str| job.sources.iter().find(|source| source.name.ends_with(name));

    // A package's program may use the package's library, by the name in the manifest.
    let names = file("Cargo.toml").map(|file| PACKAGE_NAME.captured(&file.code));
    let mut names = names.into_iter().flatten().map(|name| name.replace('-', "_"));
    let is_used =
        |name: &String| job.sources.iter().any(|source| source.code.contains(&format!("{name}::")));
    let Some((name, source)) = names.find(is_used).zip(file("lib.rs")) else {
        return vec![program];
    };
    // rustc writes a static library in one folder and moves it to another.
    let (kind, suffix, linking) = match job.can_move_files {
        true => ("lib", ".rlib", ""),
        false => ("dylib", DLL_SUFFIX, "-Cprefer-dynamic -Crpath"),
    };
    let path = job.built.join(format!("lib{name}{suffix}"));
    let library = rustc().flags(&format!("--crate-type={kind} --crate-name={name} {linking}"));
    vec![
        library.arg(job.path(source)).arg("-o").arg(&path),
        program.flags(linking).arg("--extern").glued(&format!("{name}="), &path),
    ]
}
