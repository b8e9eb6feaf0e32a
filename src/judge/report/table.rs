//! The input, the right answer and the output side by side, around the place of a fault.

use std::ops::Range;

use crate::format::{BlankLines, Dialect};
use crate::judge::compare::{self, Spot, Trial};
use crate::words::{characters, shown};

/// The most lines, and characters of a line, that are shown.
const HEIGHT: usize = 14;
const WIDTH: usize = 22;

/// The three texts of one line of the table, safe to print.
#[derive(Clone, Debug, Default)]
pub struct TableRow {
    pub texts: [String; 3],
    /// A `^` under each wrong square of the output.
    pub marks: String,
    /// Whether the fault lies in this line of the output as a whole.
    pub is_pointed_at: bool,
}

/// Which line of the input, the right answer and the output stand together.
#[derive(Clone, Copy, Debug, Default)]
struct Aligned {
    lines: [Option<usize>; 3],
    field: usize,
}

/// `line` is the line of the output in which the fault shows.
pub fn window(trial: &Trial, spot: &Spot, line: Option<usize>, only_field: bool) -> Vec<TableRow> {
    let dialect = &trial.dialect;
    let input = compare::input(dialect, &trial.fields);
    let expected = compare::answer(dialect, &trial.fields, trial.number(0));
    let texts = [&input[..], &expected, &trial.text]
        .map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let mut aligned = align(dialect, trial, texts.each_ref().map(Vec::len));
    let field = spot.field.min(trial.fields.len().saturating_sub(1));
    if only_field {
        aligned.retain(|row| row.field == field);
    }
    let text_of = |row: &Aligned, side: usize| {
        row.lines[side].map_or(&[][..], |line| texts[side][line].trim_ascii_end())
    };
    let differs = |row: &Aligned| row.field >= field && text_of(row, 1) != text_of(row, 2);
    let focus = aligned
        .iter()
        .position(|row| if line.is_some() { row.lines[2] == line } else { differs(row) });
    let top =
        focus.unwrap_or(0).saturating_sub(HEIGHT / 2).min(aligned.len().saturating_sub(HEIGHT));
    let step = 1 + usize::from(dialect.answer_spaced);
    let same_start = |row: &Aligned| {
        text_of(row, 1).iter().zip(text_of(row, 2)).take_while(|(a, b)| a == b).count() / step
    };
    let column = spot.square.map(|(_, column)| column).or(focus.map(|at| same_start(&aligned[at])));
    let column = column.unwrap_or(0).saturating_sub(WIDTH / 2 / step);

    let more = || TableRow { texts: ["⋮"; 3].map(String::from), ..TableRow::default() };
    let mut rows: Vec<_> = (top > 0).then(more).into_iter().collect();
    for &Aligned { lines, field } in aligned.iter().skip(top).take(HEIGHT) {
        let is_pointed_at = spot.square.is_none() && line.is_some() && lines[2] == line;
        let mut row = TableRow { is_pointed_at, ..TableRow::default() };
        for side in 0..3 {
            let Some(text) = lines[side].map(|line| texts[side][line]) else { continue };
            let spaced = if side == 0 { dialect.spaced } else { dialect.answer_spaced };
            let wrong = lines[2].filter(|_| side == 2).map_or(Vec::new(), |line| {
                let start = texts[2][..line].iter().map(|above| above.len()).sum();
                wrong_bytes(trial, field, start..start + text.len())
            });
            (row.texts[side], row.marks) =
                cell(text, column * (1 + usize::from(spaced)), &wrong, dialect.has_space_squares());
            if row.texts[side].is_empty()
                && side > 0
                && lines[3 - side].is_none_or(|line| texts[3 - side][line] != text)
            {
                row.texts[side] = "(empty line)".into();
            }
        }
        if lines[2].is_none() && lines[1].is_some() {
            row.texts[2] = "(missing)".into();
        }
        rows.push(row);
    }
    if top + HEIGHT < aligned.len() {
        rows.push(more());
    }
    rows
}

/// Puts each field's rows beside each other, as far as they were found in the output.
fn align(dialect: &Dialect, trial: &Trial, lens: [usize; 3]) -> Vec<Aligned> {
    let mut aligned = Vec::new();
    let mut next = [0; 3];
    let mut add = |field, counts: [usize; 3], at_bottom: bool, next: &mut [usize; 3]| {
        let counts = [0, 1, 2].map(|side| counts[side].min(lens[side] - next[side]));
        let height = counts.into_iter().max().unwrap_or(0);
        aligned.extend((0..height).map(|row| {
            let line = |side: usize| {
                let row = row.checked_sub(if at_bottom { height - counts[side] } else { 0 })?;
                (row < counts[side]).then(|| next[side] + row)
            };
            Aligned { lines: [0, 1, 2].map(line), field }
        }));
        (0..3).for_each(|side| next[side] += counts[side]);
    };
    let pieces = &trial.reading.pieces;
    for (index, field) in trial.fields.iter().enumerate() {
        let has_gap = dialect.blank_lines != BlankLines::None
            && (index > 0 || (trial.number(0) > 1 && dialect.blank_lines == BlankLines::Between));
        let heading = usize::from(has_gap) + usize::from(dialect.title.is_some());
        // With no size line, an empty line parts two fields.
        let size_lines =
            if index == 0 { dialect.opening_lines() } else { dialect.size_lines().max(1) };
        let printed = trial.reading.blocks.get(index).filter(|block| !block.pieces.is_empty());
        let guess = trial.title(index).map_or(next[2] + heading, |at| pieces[at].line + 1);
        let Range { start, end } = printed.map_or(guess..guess + field.rows(), |block| {
            pieces[block.pieces.start].line..pieces[block.pieces.end - 1].line + 1
        });
        add(
            index,
            [size_lines, heading, start.saturating_sub(next[2])],
            printed.is_some() || trial.title(index).is_some(),
            &mut next,
        );
        add(index, [field.rows(), field.rows(), end.saturating_sub(next[2])], false, &mut next);
    }
    add(trial.fields.len().saturating_sub(1), [usize::MAX; 3], false, &mut next);
    aligned
}

/// Where the wrong squares start in `line`, which is that far into the output.
fn wrong_bytes(trial: &Trial, field: usize, line: Range<usize>) -> Vec<usize> {
    let Some(grid) = trial.grid(field) else { return Vec::new() };
    let wrong = grid.squares().filter(|&square| grid.is_misprinted(square));
    let offsets = wrong.map(|square| grid.offset((square.row, square.column)));
    offsets.filter(|at| line.contains(at)).map(|at| at - line.start).collect()
}

/// `line` from the byte `left` on if it is too wide, and the marks under the bytes in `wrong`.
fn cell(line: &[u8], left: usize, wrong: &[usize], spaces_show: bool) -> (String, String) {
    let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
    let mut at = if line.len() > WIDTH { left.min(line.len() - WIDTH / 2) } else { 0 };
    let (mut text, mut marks) =
        if at > 0 { ("…".to_owned(), " ".to_owned()) } else { Default::default() };
    let visible_end = line.trim_ascii_end().len();
    for character in characters(&line[at..]) {
        if marks.len() >= WIDTH {
            text.push('…');
            break;
        }
        let is_unseen = character == Ok(' ') && (spaces_show || at >= visible_end);
        let glyph = if is_unseen { "·".into() } else { shown(character) };
        marks += &(if wrong.contains(&at) { "^" } else { " " }).repeat(glyph.chars().count());
        text += &glyph;
        at += character.map_or(1, char::len_utf8);
    }
    (text, marks.trim_end().into())
}
