//! `minehint suite`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use minehint::run::native::signals;
use minehint::words::name_of;

use crate::args::SuiteArgs;
use crate::failure::{self, Failure, Status};
use crate::io::Draft;

pub fn run(args: &SuiteArgs) -> Result<Status, Failure> {
    failure::create_folder(&args.dir)?;
    signals::catch()?;
    let mut created = Vec::new();
    if let Err(failure) = write_cases(args, &mut created) {
        // Half a suite would pass for a whole one.
        created.iter().for_each(|path| drop(fs::remove_file(path)));
        return Err(failure);
    }
    let report = format!("wrote {} cases to {}\n", created.len() / 2, name_of(&args.dir));
    failure::print(&report, Status::Success)
}

fn write_cases(args: &SuiteArgs, created: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let judge = args.cases.judge();
    let cases = judge.cases();
    let digits = cases.len().to_string().len().max(2);
    for (number, case) in (1..).zip(cases) {
        // The answer comes first, so that even a kill leaves no input without one.
        let files = [("out", case.answer()), ("in", case.input())];
        for (extension, bytes) in files {
            let path = args.dir.join(format!("{number:0digits$}-{}.{extension}", case.name()));
            create(path.clone(), &bytes).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => {
                    Failure::cannot_run(format!("{} already exists", name_of(&path)))
                        .help("nothing was written; name a new folder, or empty this one")
                }
                _ => Failure::io("write", &name_of(&path), &error),
            })?;
            created.push(path);
        }
        signals::check()?;
    }
    Ok(())
}

fn create(path: PathBuf, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.file.write_all(bytes)?;
    draft.create()
}
