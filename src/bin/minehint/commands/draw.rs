//! `minehint draw`

use std::io::Read;
use std::path::Path;

use minehint::svg;
use minehint::words::counted;
use minehint::words::name_of;
use minehint::{Field, Reader};

use crate::args::DrawArgs;
use crate::failure::{Failure, Status};
use crate::io::{Input, Output, overlap};

const MAX_SQUARES: usize = 250_000;

/// Kinds of picture that a name promises, and that an SVG file is not.
const OTHER_PICTURES: [&str; 13] = [
    "avif", "bmp", "emf", "eps", "gif", "jpeg", "jpg", "pdf", "png", "svgz", "tif", "tiff", "webp",
];

pub fn run(args: &DrawArgs) -> Result<Status, Failure> {
    let destination = args.destination.output.as_deref();
    if let Some(path) = destination {
        check_name(path)?;
    }
    let input = Input::open(args.source.file.as_deref(), "fields")?;
    overlap::check([&*input.path], destination)?;
    let mut reader = input.reader(args.source.format.as_ref(), true);
    let dialect = input.start(&mut reader, args.source.format.as_ref())?;
    let fields = choose_fields(&input, &mut reader, args)?;
    input.finish(&mut reader);
    Output::open(destination)?.write(svg::picture(fields, &dialect, !args.blank).as_bytes())?;
    Ok(Status::Success)
}

fn check_name(path: &Path) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default();
    if !OTHER_PICTURES.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        return Ok(());
    }
    let wanted = name_of(path);
    let svg = name_of(&path.with_extension("svg"));
    Err(Failure::cannot_run(format!(
        "draw writes only SVG, and {wanted} names another kind of file"
    ))
    .help(format!("write {svg}, then convert it with Inkscape, LibreOffice or rsvg-convert")))
}

/// The fields to draw, with their numbers.
fn choose_fields(
    input: &Input,
    reader: &mut Reader<impl Read>,
    args: &DrawArgs,
) -> Result<Vec<(u64, Field)>, Failure> {
    let mut fields = Vec::new();
    let mut passed = 0;
    let mut squares = 0;
    while let Some(part) = reader.next_part(MAX_SQUARES) {
        let part = part.map_err(|error| input.failure(error))?;
        let number = passed + 1;
        let ends_field = part.ends_field();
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
        _ if !fields.is_empty() => Ok(fields),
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
