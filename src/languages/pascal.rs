//! Pascal, with Free Pascal.

use super::text::literal;
use super::{CrashKind, Crashes, Job, Language, Role, Source, Step, Tools, USUAL, has_extension};
use crate::patterns;

patterns! {
    static COMMENT =
        concat!(literal!(), r"|//.*|\{(?:[^$}][^}]*)?(?:\}|\z)|\(\*(?s:.*?)(?:\*\)|\z)");
    /// Whatever is not a unit.
    static PROGRAM = concat!(
        r"(?i)\A\s*(?:\{[^}]*\}\s*)*(?:program|uses|const|type|var|label|function",
        r"|procedure|begin)\b"
    );
    static USES = r"(?i)\buses\b[^;]*|\{\$i[^}]*";
    static MISSING_UNIT = r"Can't find unit (\w+)";
}

pub static PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr", "lpr"],
    companions: &["inc"],
    tools: Tools {
        compilers: &["fpc"],
        install: ("fp-compiler", "Free Pascal"),
        version: "-iV",
        ..USUAL.tools
    },
    comment: &COMMENT,
    entry: &PROGRAM,
    imports: &USES,
    prepare: |sources| prepare(sources),
    settings: &["", "-Mobjfpc -Sg", "-Mdelphi"],
    build,
    fill: Some(["-gt", "-gtttt"]),
    missing_import: &MISSING_UNIT,
    trivial: "begin write('ok') end.",
    crashes: Crashes {
        reason: |lines| lines[0].split(" at ").next().filter(|r| r.starts_with("Runtime error ")),
        phrases: &[(CrashKind::Index, "Runtime error 201"), (CrashKind::Index, "ERangeError")],
        ..Crashes::USUAL
    },
    ..USUAL
};

/// A unit's name is the same in any capitals, and the compiler looks for its file in small ones.
fn prepare(sources: &mut [Source]) {
    for source in &mut sources[1..] {
        if has_extension(&source.name, &["inc"]) {
            source.role = Role::Included;
        } else if has_extension(&source.name, &["pas", "pp"]) && !source.is_entry {
            source.role = Role::Included;
            let name = source.name.file_name().unwrap_or_default().to_ascii_lowercase();
            source.name.set_file_name(name);
        }
    }
}

fn build(job: &Job<'_>) -> Vec<Step> {
    let mut step = job.compile().flags("-O2 -gl -l- -v0 -ve").flags(job.settings);
    for folder in job.search_path() {
        step = step.glued("-Fu", &folder).glued("-Fi", &folder);
    }
    vec![step.glued("-o", &job.program()).arg(job.main())]
}
