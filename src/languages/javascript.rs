//! JavaScript, under Node.js.

use super::{Feature, Language, Sign, Source, USUAL, has_extension, pattern};

const PRELUDE: &str = "minehint-prelude.cjs";

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    compilers: &["node", "nodejs"],
    install: ("nodejs", "Node.js"),
    imports: r#"\b(?:require|import)\s*\(.*|\b(?:import|from)\s*["'].*"#,
    prepare,
    build: |job| vec![job.compile().arg("--check").arg(job.main())],
    is_interpreted: true,
    run: |job| Ok(job.compile().arg("--require").arg(job.folder.join(PRELUDE)).arg(job.main())),
    missing_import: r"Cannot find (?:module|package) '([^']*)'",
    packages: "lodash|underscore|ramda|readline-sync|prompt-sync|line-reader|n-readlines|chalk|\
               commander|yargs|inquirer|mathjs|@.*",
    trivial: "console.log('ok')",
    features: &[
        Feature {
            name: "the array methods of Node.js 20",
            sign: Sign::Complaint(
                r"\.(toReversed|toSorted|toSpliced|with|findLast(Index)?) is not a function",
            ),
            sample: "[].toSorted()",
        },
        Feature {
            name: "the syntax and library of Node.js 18",
            sign: Sign::Complaint(concat!(
                r#"\?\.[\[(a-zA-Z]|\?\?|\|\|=|&&=|\.(replaceAll|at)\(|'node:\w"#,
                r#"|/promises'|structuredClone|(?m:^\S.*\bawait )"#
            )),
            sample: "require('node:readline/promises')",
        },
    ],
    ..USUAL
};

/// Older versions of Node.js take a `.js` file for a module only if `package.json` says so.
fn prepare(sources: &mut Vec<Source>) {
    let is_module = pattern(r"(?m)^\s*(import\s*[\w{*'\x22]|export\s)").is_match(&sources[0].code);
    let is_module = is_module && has_extension(&sources[0].name, &["js"]);
    let kind = if is_module { "module" } else { "commonjs" };
    sources.retain(|source| !source.name.ends_with("package.json"));
    sources.push(Source::made("package.json", &format!(r#"{{"type": "{kind}"}}"#)));
    sources.push(Source::made(PRELUDE, include_str!("prelude.cjs")));
}
