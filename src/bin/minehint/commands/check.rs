//! `minehint check`

use std::path::Path;

use minehint::ErrorKind;

use crate::args::CheckArgs;
use crate::failure::{Failure, Status};
use crate::io::Input;

pub fn run(args: &CheckArgs) -> Result<Status, Failure> {
    if args.input == Path::new("-") && args.output == args.input {
        return Err(Failure::cannot_run("only one of INPUT and OUTPUT can be standard input"));
    }
    let input = Input::open(Some(&args.input), "fields")?;
    let answer = Input::open(Some(&args.output), "the answer")?;
    let mut reader = input.reader(args.format.as_ref(), !answer.is_typed());
    input.start(&mut reader, args.format.as_ref())?;
    let report = minehint::judge::check(&mut reader, &answer.file).map_err(|error| match error
        .io_error()
        .filter(|_| error.kind() == ErrorKind::Write)
    {
        Some(cause) => Failure::io("read", &answer.name, cause),
        None => input.failure(error),
    })?;
    input.finish(&mut reader);
    drop(reader);
    super::judge::print(&report, args.json)
}
