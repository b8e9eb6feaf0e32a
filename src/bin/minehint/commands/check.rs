//! `minehint check`

use std::io::BufReader;
use std::path::Path;

use crate::args::Check;
use crate::failure::{Failure, Status};
use crate::io::Input;
use crate::judge::{Comparison, Model, Pieces, Report, explain_answer};
use crate::style::counted;

/// A larger field is compared in bands of about this many squares.
const PIECE: usize = 1 << 18;

pub fn run(args: &Check) -> Result<Status, Failure> {
    if args.input == Path::new("-") && args.output == args.input {
        return Err(Failure::cannot_run("only one of INPUT and OUTPUT can be standard input"));
    }
    let input = Input::open(Some(&args.input), "fields")?;
    let answer = Input::open(Some(&args.output), "the answer")?;
    let unreadable = |error| Failure::io("read", &answer.name, &error);

    let mut reader = input.reader(args.format.as_ref(), !answer.is_typed());
    let format = input.start(&mut reader, None)?.base();
    let mut comparison = Comparison::new(format, Model::CORRECT, BufReader::new(&answer.file));
    let mut fields = 0;
    for piece in Pieces::new(reader.parts(PIECE)) {
        let piece = piece.map_err(|error| input.failure(error))?;
        fields = piece.number;
        comparison.compare(piece);
    }
    let findings = explain_answer(format, comparison.finish().map_err(unreadable)?);
    let extent = format!("the {format} answer to {}", counted(fields, "field"));
    Report { format, seed: None, extent, findings }.print(args.json)
}
