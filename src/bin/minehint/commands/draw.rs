//! `minehint draw`

use minehint::Field;

use crate::args::Draw;
use crate::failure::{Failure, Status};
use crate::io::{Input, Output};
use crate::style::counted;
use crate::svg::{self, Board};

const MAX_SQUARES: usize = 250_000;

pub fn run(args: &Draw) -> Result<Status, Failure> {
    let input = Input::open(args.source.file.as_deref(), "fields")?;
    let (fields, titled) = choose_fields(&input, args)?;
    let titled = titled || fields.len() > 1;
    let board =
        |(number, field)| Board { title: titled.then(|| format!("Field #{number}")), field };
    let boards: Vec<_> = fields.into_iter().map(board).collect();
    let picture = svg::picture(&boards, !args.blank);
    Output::open(args.destination.output.as_deref())?.write(picture.as_bytes())?;
    Ok(Status::Success)
}

/// The fields to draw with their numbers, and whether the format gives them titles.
fn choose_fields(input: &Input, args: &Draw) -> Result<(Vec<(u64, Field)>, bool), Failure> {
    let mut reader = input.reader(args.source.format, true);
    let titled = input.start(&mut reader)?.title(1).is_some();
    let (mut fields, mut passed, mut squares) = (Vec::new(), 0, 0);
    for part in reader.parts(MAX_SQUARES) {
        let part = part.map_err(|error| input.failure(error))?;
        let (number, ends_field) = (passed + 1, part.ends_field());
        passed += u64::from(ends_field);
        if args.field.is_some_and(|wanted| wanted.get() != number) {
            continue;
        }
        let field = part.into_field();
        let own_squares = field.rows() * field.columns();
        squares += own_squares;
        if !ends_field || squares > MAX_SQUARES {
            return Err(too_large(number, ends_field && own_squares <= MAX_SQUARES));
        }
        fields.push((number, field));
    }
    let holds = format!("{} holds {}", input.name, counted(passed, "field"));
    match args.field {
        _ if !fields.is_empty() => Ok((fields, titled)),
        Some(wanted) => Err(Failure::cannot_run(format!("there is no field {wanted}: {holds}"))),
        None => Err(Failure::fault(format!("there is nothing to draw: {holds}"))),
    }
}

fn too_large(number: u64, fits_alone: bool) -> Failure {
    let message = format!("field {number} takes the picture past its limit of 250,000 squares");
    Failure::fault(message).help(if fits_alone {
        "draw one field at a time with --field K"
    } else {
        "pick a smaller field with --field K, or see this one as text with plain 'minehint'"
    })
}
