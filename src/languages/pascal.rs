//! Pascal, with Free Pascal.

use super::{Job, Language, Source, Step, USUAL, has_extension};

pub const PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr", "lpr"],
    companions: &["inc"],
    compilers: &["fpc"],
    install: ("fp-compiler", "Free Pascal"),
    comment: r"//.*|\{(?:[^$}][^}]*)?(?:\}|\z)|\(\*(?s:.*?)(?:\*\)|\z)",
    // Whatever is not a unit.
    entry: concat!(
        r"(?i)\A\s*(?:\{[^}]*\}\s*)*(?:program|uses|const|type|var|label|function",
        r"|procedure|begin)\b"
    ),
    imports: r"(?i)\buses\b[^;]*|\{\$i[^}]*",
    prepare: |sources| prepare(sources),
    settings: &["", "-Mobjfpc -Sg", "-Mdelphi"],
    build,
    fill: Some(["-gt", "-gtttt"]),
    missing_import: r"Can't find unit (\w+)",
    packages: "(?i)crt|windows|graph|forms|dialogs|classes|sysutils|math|strutils",
    trivial: "begin write('ok') end.",
    ..USUAL
};

/// A unit's name is the same in any capitals, and the compiler looks for its file in small ones.
fn prepare(sources: &mut [Source]) {
    for unit in sources[1..].iter_mut().filter(|source| !has_extension(&source.name, &["inc"])) {
        unit.name.set_file_name(unit.name.file_name().unwrap_or_default().to_ascii_lowercase());
    }
}

fn build(job: &Job<'_>) -> Vec<Step> {
    let mut step = job.compile().flags("-O2 -gl -l- -v0 -ve").flags(job.settings);
    for folder in job.search_path() {
        step = step.glued("-Fu", &folder).glued("-Fi", &folder);
    }
    vec![step.glued("-o", &job.program()).arg(job.main())]
}
