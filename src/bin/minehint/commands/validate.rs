//! `minehint validate`

use crate::args::SourceArgs;
use crate::failure::{self, Failure, Status};
use crate::io::Input;
use crate::style::{self, paint};

pub fn run(args: &SourceArgs) -> Result<Status, Failure> {
    let input = Input::open(args.file.as_deref(), "fields")?;
    let mut reader = input.reader(args.format.as_ref(), true);
    let (format, mut faults) = match reader.format() {
        Ok(format) => (format.name(), reader.validate()),
        Err(error) => ("", vec![error]),
    };
    if let Some(error) = faults.pop_if(|error| error.io_error().is_some()) {
        return Err(input.failure(error));
    }

    let name = &input.name;
    if faults.is_empty() {
        let valid = paint(style::GOOD, "valid");
        let kind = match args.format.as_ref().is_none_or(minehint::Dialect::is_built_in) {
            true => format!("{format} input"),
            false => "input in the course's format".into(),
        };
        return failure::print(&format!("{name} is {valid} {kind}\n"), Status::Success);
    }
    let listed = faults.iter().map(|fault| failure::diagnostic(name, fault, None) + "\n\n");
    let summary = format!("{name} is {}\n", paint(style::BAD, "not valid"));
    failure::print(&listed.chain([summary]).collect::<String>(), Status::Fault)
}
