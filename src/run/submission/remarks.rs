//! Notes on what was done to get a program to run.

use std::path::Path;

use crate::run::source::{Warning, telling_warnings};

use super::project::{Build, Project};
use super::search::Choice;
use super::tree::Tree;
use super::workshop::{self, FAULT_FINDING_BUILDS, Workshop};
use crate::languages::{RealJudge, is_source, pattern};
use crate::words::first_few;
use crate::words::name_of;

const LONGEST_QUOTE: usize = 100;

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

pub fn on_copies(project: &Project) -> impl Iterator<Item = String> {
    let path = project.private_paths.first().map(|path| {
        format!(
            "The source has the path {path}, which only one computer has. It was judged without \
             the folders in that path."
        )
    });
    let mut used = project.sources.iter().filter(|source| !source.is_spare);
    let mark = used.find(|source| source.had_byte_order_mark).map(|source| {
        format!(
            "{} starts with a byte-order mark, which {} refuses, at an online judge too. It was \
             judged without that; save it as plain UTF-8.",
            name_of(&source.given),
            project.compiler
        )
    });
    path.into_iter().chain(mark)
}

/// The compiler's warnings that often point to the slip, each with its line.
pub fn warnings(project: &Project) -> Vec<String> {
    let note = |Warning { file, line, words }| {
        let source = project.sources.iter().find(|source| source.given == Path::new(file))?;
        let text = String::from_utf8_lossy(&source.bytes);
        let quote: String =
            text.lines().nth(line.checked_sub(1)?)?.trim().chars().take(LONGEST_QUOTE).collect();
        Some(format!("{} warns of line {line} of {file} (`{quote}`): {words}.", project.compiler))
    };
    let is_own = |file: &str| project.sources.iter().any(|source| source.given == Path::new(file));
    telling_warnings(&project.warnings, is_own).into_iter().filter_map(note).collect()
}

/// The judge that the format stands for, if it may refuse `project`. Its build is counted as made.
pub fn real_judge(workshop: &Workshop<'_>, project: &Project) -> Option<&'static RealJudge> {
    let mut judges = project.language.judges.iter();
    let judge = judges.find(|judge| judge.format.dialect() == workshop.options.dialect)?;
    let may_refuse = project.settings != project.language.settings[0]
        || pattern(judge.sign).is_match(&project.code());
    let has_build = may_refuse
        && workshop.builds_left() > FAULT_FINDING_BUILDS
        && workshop.take_builds(project, Build::Judge(judge.standard));
    has_build.then_some(judge)
}

/// A note, if the source cannot be built with the standard of `judge`.
pub fn refusal(judge: &RealJudge, project: &Project) -> Option<String> {
    let RealJudge { name, standard, .. } = judge;
    let messages = workshop::compile(project, Build::Judge(standard), &|| {}).ok()?.err()?;
    let error = pattern(r"(?m)^(.+?):(\d+):\d+: error: (.+)").captures(&messages)?;
    let (_, [file, line, reason]) = error.extract();
    let language = project.language.name;
    project.is_named_in(file).then(|| {
        format!(
            "{name} builds {language} with {standard}, and would refuse line {line} of {file}: \
             {reason}."
        )
    })
}
