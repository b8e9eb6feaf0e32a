//! The main job.

use anstream::AutoStream;
use minehint::ErrorKind;

use crate::args::AnnotateArgs;
use crate::failure::{Failure, Status};
use crate::io::{Background, Input, Output, Painter, overlap};

pub fn run(args: &AnnotateArgs) -> Result<Status, Failure> {
    let input = Input::open(args.source.file.as_deref(), "fields")?;
    let output = Output::open(args.destination.output.as_deref())?;
    let mut reader = input.reader(args.source.format.as_ref(), output.is_unseen());
    let dialect = input.start(&mut reader, args.source.format.as_ref())?;

    let file = output.file.try_clone().map_err(|error| output.failure(&error))?;
    let (annotated, mut writer);
    if output.wants_colour() {
        writer = Background::new(AutoStream::always(file));
        annotated = reader.write_answers(&mut Painter::new(&mut writer, &dialect));
    } else {
        writer = Background::new(file);
        annotated = reader.write_answers(&mut writer);
    }
    // What is still on its way out comes before any fault in the input, so its failure does too.
    writer.finish().map_err(|error| output.failure(&error))?;
    annotated.map_err(|error| match error.kind() {
        ErrorKind::Write => Failure::library(&output.name, error),
        _ => input.failure(error),
    })?;
    // An answer may take the place of its input, but not of fields that it does not answer.
    if input.finish(&mut reader) {
        overlap::check([&*input.path], args.destination.output.as_deref())?;
    }
    output.commit().map(|()| Status::Success)
}
