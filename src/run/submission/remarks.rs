//! Notes on what was done to get a program to run.

use super::builder::{Builder, Compiled};
use super::search::{Choice, State};
use super::tree::Tree;
use crate::encoding::Mark;
use crate::judge::{End, Report};
use crate::languages::{Family, RealJudge, Source, is_source};
use crate::run::native::refusal;
use crate::run::{Program, Warning};
use crate::words::{first_few, name_of};
use crate::{Format, patterns};

const LONGEST_QUOTE: usize = 100;

patterns! {
    static ERROR = r"(?m)^(.+?):(\d+):\d+: error: (.+)";
}

pub fn on_choice(tree: &Tree, choice: &Choice<'_>) -> impl Iterator<Item = String> {
    let main = name_of(&choice.main.name);
    let sources = tree.files.iter().filter(|file| is_source(&file.name));
    let had_choice = !tree.has_chosen_main && sources.count() > 1;
    let notes = [
        had_choice.then(|| format!("The program that was judged is {main}.")),
        (!choice.rivals.is_empty()).then(|| {
            format!(
                "More than one program answers, and none does better than {main}. The others: {}.",
                first_few(&choice.rivals)
            )
        }),
    ];
    notes.into_iter().flatten()
}

/// What the sandbox has refused, and the version of a compiler that may be too old.
pub fn on_failure(state: &State<'_>, report: &Report, is_confined: bool) -> Vec<String> {
    let code = state.builder().project.code();
    // A program that catches an error may print it.
    let texts =
        report.findings().iter().flat_map(|one| [one.error_output(), &one.example().actual]);
    let refused = texts.filter(|_| is_confined).find_map(|text| refusal(text, &code));
    let is_unbuilt = state.failure().is_some_and(|run| run.end() == End::CompileError);
    let toolchain = state.builder().toolchain;
    let version = is_unbuilt.then(|| toolchain.version()).filter(|text| !text.is_empty());
    let version = version.map(|version| {
        let has_name = version.contains(' ');
        let name = if has_name { String::new() } else { format!("{} ", toolchain.compiler) };
        format!("It was tried with {name}{version}, which may lack what a newer or another compiler has.")
    });
    refused.into_iter().chain(version).collect()
}

pub fn on_copies(builder: &Builder<'_>) -> impl Iterator<Item = String> {
    let project = &builder.project;
    let path = project.cut_paths.first().map(|path| {
        format!(
            "The source has the path {path}, which only one computer has, and which is refused to a \
             program here. It was judged without the folders in that path."
        )
    });
    let mark = project.parts().find_map(|source| match source.mark? {
        Mark::Utf16 => Some(format!(
            "{} is saved as UTF-16, which most compilers refuse. It was judged as UTF-8; save it \
             as that.",
            name_of(&source.given)
        )),
        Mark::Utf8 if project.language.family == Family::Java => Some(format!(
            "{} starts with a byte-order mark, which {} refuses. It was \
             judged without that; save it as plain UTF-8.",
            name_of(&source.given),
            builder.toolchain.compiler
        )),
        Mark::Utf8 => None,
    });
    let is_renamed = |source: &&Source| source.name.file_name() != source.given.file_name();
    let name = project
        .sources
        .first()
        .filter(|_| project.language.family == Family::Java)
        .filter(is_renamed)
        .map(|source| {
            let own = name_of(source.name.file_name().unwrap_or_default().as_ref());
            format!(
                "{} builds {} only under the name {own}. It was judged as that; rename it.",
                builder.toolchain.compiler,
                name_of(&source.given)
            )
        });
    path.into_iter().chain(mark).chain(name)
}

/// The compiler's warnings that often point to the slip, each with its line.
pub fn warnings(program: &Program, report: &Report, compiler: &str) -> Vec<String> {
    let note = |Warning { file, line, words }| {
        let text = file.text().lines().nth(line.checked_sub(1)?)?;
        let quote: String = text.trim().chars().take(LONGEST_QUOTE).collect();
        Some(format!("{compiler} warns of line {line} of {} (`{quote}`): {words}.", file.name()))
    };
    program.telling_warnings(report).into_iter().filter_map(note).collect()
}

/// A note, if the judge that the format stands for would not build the source.
pub fn on_real_judge(builder: &Builder<'_>) -> Option<String> {
    let project = &builder.project;
    let language = project.language;
    let judge = &builder.context.runner.judge;
    let dialect = (!judge.is_course()).then(|| judge.dialect())?;
    if let Some(fault) =
        (language.uva_fault)(&project.sources[0]).filter(|_| *dialect == Format::Uva.dialect())
    {
        return Some(fault);
    }
    let RealJudge { name, standard, sign, .. } =
        language.judges.iter().find(|judge| judge.format.dialect() == *dialect)?;
    if builder.settings == language.settings[0] && !sign.is_match(&project.code()) {
        return None;
    }
    let Ok(Compiled::Refused { errors }) = builder.check_syntax(standard) else { return None };
    let (_, [file, line, reason]) = ERROR.captures(&errors)?.extract();
    let language = language.name;
    project.is_named_in(file).then(|| {
        format!(
            "{name} builds {language} with {standard}, and would refuse line {line} of {file}: \
             {reason}."
        )
    })
}
