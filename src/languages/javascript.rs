//! JavaScript, under Node.js.

use super::{CrashKind, Crashes, Family, Job, Language, Source, Step, Tools, USUAL, has_extension};
use crate::patterns;

const PRELUDE: &str = "minehint-prelude.cjs";

patterns! {
    static IMPORT = r#"\b(?:require|import)\s*\(.*|\b(?:import|from)\s*["'].*"#;
    static MODULE_SYNTAX = r"(?m)^\s*(import\s*[\w{*'\x22]|export\s)";
    static MISSING_MODULE = r"Cannot find (?:module|package) '([^']*)'";
    static MISSING_ROW = r"properties of undefined \(\w+ '-?\d+'";
}

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    family: Family::JavaScript,
    extensions: &["js", "mjs", "cjs"],
    tools: Tools {
        compilers: &["node", "nodejs"],
        install: ("nodejs", "Node.js"),
        locate: &["-p", "process.execPath"],
        ..USUAL.tools
    },
    imports: &IMPORT,
    prepare,
    build: |job| vec![node(job).arg("--check").arg(job.main())],
    is_interpreted: true,
    run: |job| Ok(node(job).arg("--require").arg(job.folder.join(PRELUDE)).arg(job.main())),
    missing_import: &MISSING_MODULE,
    trivial: "console.log('ok')",
    crashes: Crashes {
        lead_ins: &["FATAL ERROR: "],
        phrases: &[(CrashKind::Stack, "call stack size"), (CrashKind::MissingFile, "ENOENT")],
        // There is no index error: a missing row is `undefined`, and indexing that fails.
        closer_kind: |_, reason, _| MISSING_ROW.is_match(reason).then_some(CrashKind::Index),
        library_paths: &["node:", "(internal/", "minehint-prelude"],
        ..Crashes::USUAL
    },
    ..USUAL
};

/// It does not start if it is refused OpenSSL's configuration, which lies beside private keys.
fn node(job: &Job<'_>) -> Step {
    if cfg!(unix) { job.compile().env("OPENSSL_CONF", "/dev/null") } else { job.compile() }
}

/// Older versions of Node.js take a `.js` file for a module only if `package.json` says so.
fn prepare(sources: &mut Vec<Source>) {
    let is_module = MODULE_SYNTAX.is_match(&sources[0].code);
    let is_module = is_module && has_extension(&sources[0].name, &["js"]);
    let kind = if is_module { "module" } else { "commonjs" };
    sources.retain(|source| !source.name.ends_with("package.json"));
    sources.push(Source::made("package.json", &format!(r#"{{"type": "{kind}"}}"#)));
    sources.push(Source::made(PRELUDE, include_str!("prelude.cjs")));
}
