//! Fields and answers as bytes.

use minehint::{Field, Format, Hint, Writer};

use super::piece::Piece;

/// The squares of an answer, one byte each.
pub type Rows = Vec<Vec<u8>>;

pub fn input(format: Format, fields: &[Field]) -> Vec<u8> {
    write(Writer::fields(Vec::new(), format), fields)
}

pub fn answer(format: Format, fields: &[Field]) -> Vec<u8> {
    write(Writer::answers(Vec::new(), format), fields)
}

fn write(mut writer: Writer<Vec<u8>>, fields: &[Field]) -> Vec<u8> {
    let written = fields.iter().try_for_each(|field| writer.write(field));
    written.and_then(|()| writer.finish()).expect("the fields were made for this format")
}

pub fn hints(format: Format, field: &Field) -> Rows {
    let hints = field.hints();
    hints.iter_rows().map(|row| row.map(|hint| format.symbol(hint) as u8).collect()).collect()
}

/// The rows and columns of a rectangle of squares, if they make one.
pub fn size(rows: &Rows) -> Option<(usize, usize)> {
    let width = rows.first()?.len();
    rows.iter().all(|row| row.len() == width).then_some((rows.len(), width))
}

/// A row's squares as a line, without its end.
pub fn line(format: Format, squares: &[u8]) -> Vec<u8> {
    if format.is_spaced() {
        return squares.chunks(1).collect::<Vec<_>>().join(&b' ');
    }
    squares.to_vec()
}

pub fn spaces_are_squares(format: Format) -> bool {
    format.safe_symbol() == ' '
}

/// The distance in a line from one square to the next.
pub fn step(format: Format) -> usize {
    1 + usize::from(format.is_spaced())
}

/// The input and the right answer of one piece, as they stand among the others.
pub fn excerpts(format: Format, piece: &Piece) -> (Vec<u8>, Vec<u8>) {
    if piece.number == 0 {
        return (input(format, &[]), Vec::new());
    }
    let text = |rows: &Rows| -> Vec<u8> {
        rows.iter().flat_map(|row| line(format, row).into_iter().chain(*b"\n")).collect()
    };
    let mut expected = Vec::new();
    if piece.rows_before == 0 {
        expected.extend((piece.number > 1 && format.has_gaps()).then_some(b'\n'));
        expected
            .extend(format.title(piece.number).map_or(Vec::new(), |title| (title + "\n").into()));
    }
    let mut rows = piece.own_rows(hints(format, &piece.field));
    expected.extend(text(&rows));
    if piece.is_whole() {
        return (input(format, std::slice::from_ref(&piece.field)), expected);
    }
    let mine = format.symbol(Hint::Mine) as u8;
    let safe_squares = rows.iter_mut().flatten().filter(|square| **square != mine);
    safe_squares.for_each(|square| *square = format.safe_symbol() as u8);
    (text(&rows), expected)
}

/// How many squares differ. One that only `ours` or only `theirs` has counts too.
pub fn differences(ours: &Rows, theirs: &Rows) -> usize {
    let alike = ours.iter().zip(theirs).flat_map(|(a, b)| a.iter().zip(b)).filter(|(a, b)| a == b);
    let squares = |rows: &Rows| rows.iter().map(Vec::len).sum::<usize>();
    squares(ours).max(squares(theirs)) - alike.count()
}
