//! The exercise in a few sentences, made from its format.

use super::dialect::{BlankLines, Dialect, Fields, SizeLine, Title, TrailingSpace};
use super::file::Assignment;

/// What the input is like.
pub fn input(dialect: &Dialect) -> String {
    let fields = match dialect.fields {
        Fields::Counted => "The first line has the number of fields, and that many follow.",
        Fields::UntilZeros => "The input has any number of fields, and ends with the line '0 0'.",
        Fields::UntilEnd => "The input has one field or more.",
        Fields::One => "The input has one field.",
    };
    let size = match dialect.size_line {
        SizeLine::None if dialect.has_many_fields() => "An empty line stands between two fields.",
        SizeLine::None => "No line gives its size.",
        SizeLine::Side => "A field is square, and starts with a line that has its side.",
        SizeLine::RowsColumns => "A field starts with a line that has its rows and its columns.",
        SizeLine::WidthThenHeight => "A field starts with its width and its height, a line each.",
    };
    let (least, most) = dialect.sides().into_inner();
    let mine = name(dialect.mine);
    let safe = name(dialect.safe);
    let spacing = spacing(dialect.spaced);
    format!(
        "{fields} {size} A side has {least} to {most} squares. Each row is a line, with {mine} for \
         a mine and {safe} for a safe square{spacing}."
    )
}

/// The files and the time that an assignment gives a program. It may be empty.
pub fn rules(assignment: &Assignment) -> String {
    let sentences = [
        assignment.input_file.as_ref().map(|name| format!("The input is also in the file {name}.")),
        assignment.output_file.as_ref().map(|name| format!("Write the answer to the file {name}.")),
        assignment.time_limit.map(|time| format!("A run may take {time:?}.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// What the program has to print.
pub fn output(dialect: &Dialect) -> String {
    let mine = name(dialect.answer_mine);
    let spacing = spacing(dialect.answer_spaced);
    let rows = format!(
        "Print each row with {mine} for a mine, and for a safe square the number of mines that \
         touch it, diagonally too{spacing}."
    );
    let zero =
        (dialect.zero != b'0').then(|| format!("In place of 0, print {}.", name(dialect.zero)));
    let title = dialect.title.as_ref().map(|Title { before, after }| match after {
        Some(after) => {
            format!("Above a field, print the line '{before}1{after}', with the field's number.")
        }
        None => format!("Above a field, print the line '{before}'."),
    });
    let gaps = match (dialect.blank_lines, dialect.has_many_fields()) {
        (BlankLines::After, true) => {
            Some("Print an empty line after each field, the last one too.")
        }
        (BlankLines::After, false) => Some("Print an empty line after the field."),
        (BlankLines::Between, true) => {
            Some("Print an empty line between two fields, and none after the last.")
        }
        (BlankLines::None, true) => Some("Print no empty lines."),
        (_, false) => None,
    };
    let ends = (dialect.trailing_space == TrailingSpace::Ignored)
        .then_some("White space at the end of a line is ignored.");
    let sentences = [Some(&*rows), zero.as_deref(), title.as_deref(), gaps, ends];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn name(symbol: u8) -> String {
    if symbol == b' ' { "a space".into() } else { format!("'{}'", char::from(symbol)) }
}

fn spacing(is_spaced: bool) -> &'static str {
    if is_spaced { ", and a space between two squares" } else { "" }
}
