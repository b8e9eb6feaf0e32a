//! `minehint suite`

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use crate::args::Suite;
use crate::failure::{self, Failure, Status, name_of};
use crate::judge::{cases, spelling};

pub fn run(args: &Suite) -> Result<Status, Failure> {
    fs::create_dir_all(&args.dir)
        .map_err(|error| Failure::io("create", &name_of(&args.dir), &error))?;
    let mut created = Vec::new();
    if let Err(failure) = write_cases(args, &mut created) {
        // Half a suite would pass for a whole one.
        created.iter().for_each(|path| drop(fs::remove_file(path)));
        return Err(failure);
    }
    let report = format!("wrote {} cases to {}\n", created.len() / 2, name_of(&args.dir));
    failure::print(&report, Status::Success)
}

fn write_cases(args: &Suite, created: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let format = args.cases.format;
    let (count, cases) = cases::all(format, args.cases.seed, args.cases.runs);
    let digits = count.to_string().len().max(2);
    for (number, case) in (1..).zip(cases) {
        let files = [
            ("in", spelling::input(format, &case.fields)),
            ("out", spelling::answer(format, &case.fields)),
        ];
        for (extension, bytes) in files {
            let path = args.dir.join(format!("{number:0digits$}-{}.{extension}", case.name));
            let failed = |error| Failure::io("write", &name_of(&path), &error);
            let mut file = File::create_new(&path).map_err(|error| match error.kind() {
                std::io::ErrorKind::AlreadyExists => {
                    Failure::cannot_run(format!("{} already exists", name_of(&path)))
                        .help("nothing was written; name a new folder, or empty this one")
                }
                _ => failed(error),
            })?;
            created.push(path.clone());
            file.write_all(&bytes).map_err(failed)?;
        }
    }
    Ok(())
}
