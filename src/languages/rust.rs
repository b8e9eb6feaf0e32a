//! Rust, without Cargo.

use super::{Feature, Job, Language, Sign, Step, USUAL, captured};

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    compilers: &["rustc"],
    install: ("rustc", "Rust, with rustup"),
    entry: r"\bfn\s+main\s*\(",
    imports: r"\b(?:mod|use|include|path)\b.*",
    implied: &["Cargo.toml", "lib.rs"],
    settings: &["--edition=2021", "--edition=2024", "--edition=2015"],
    build,
    missing_import: r"(?:unresolved import|crate or module|unlinked crate|find crate for) `(\w+)",
    packages: "proconio|itertools|text_io|rand|regex|anyhow|thiserror|clap|ndarray|num|ac_library",
    trivial: "fn main() { print!(\"ok\") }",
    features: &[Feature {
        name: "what newer versions of Rust have added",
        sign: Sign::Complaint(r"error\[E0658\]"),
        sample: "fn main() { 2_u8.is_multiple_of(2); }",
    }],
    ..USUAL
};

fn build(job: &Job<'_>) -> Vec<Step> {
    let compile =
        || job.compile().env("CARGO_PKG_NAME", "solution").env("CARGO_PKG_VERSION", "0.1.0");
    let rustc = || compile().flags("-O -Awarnings").flags(job.settings);
    let program = rustc().arg("--crate-name=solution").arg(job.main()).arg("-o").arg(job.program());
    let file = |name: &str| job.sources.iter().find(|source| source.name.ends_with(name));

    // A package's program may use the package's library, by the name in the manifest.
    let names =
        file("Cargo.toml").map(|file| captured(r#"(?m)^name\s*=\s*"([\w-]+)""#, &file.code));
    let mut names = names.into_iter().flatten().map(|name| name.replace('-', "_"));
    let is_used =
        |name: &String| job.sources.iter().any(|source| source.code.contains(&format!("{name}::")));
    let Some((name, source)) = names.find(is_used).zip(file("lib.rs")) else {
        return vec![program];
    };
    let path = job.built.join(format!("lib{name}.rlib"));
    let library = rustc().flags(&format!("--crate-type=lib --crate-name={name}"));
    vec![
        library.arg(job.path(source)).arg("-o").arg(&path),
        program.arg("--extern").glued(&format!("{name}="), &path),
    ]
}
