//! Boards as an SVG picture.

use crate::board::{Field, Hint};
use crate::format::{Dialect, Format};

const SQUARE: usize = 40;
const FRAME: usize = 6;
const MARGIN: usize = 24;
const GAP: usize = 36;
const TITLE_HEIGHT: usize = 34;
/// Enough for any letter of a title.
const LETTER_WIDTH: usize = 13;

/// The game's colours for 1 to 8.
const COLOURS: [&str; 8] =
    ["#1a56db", "#18803a", "#d92d20", "#28207d", "#86201a", "#0b7f86", "#1b1f24", "#66707c"];

/// A mine, drawn for a square of 40.
const SHAPES: &str = r##"<g id="mine">
<rect x="1" y="1" width="38" height="38" fill="#ffd9d2"/>
<path d="M20 6.5v27M6.5 20h27M10.8 10.8l18.4 18.4M29.2 10.8L10.8 29.2" stroke="#22272e" stroke-width="2.6" stroke-linecap="round"/>
<circle cx="20" cy="20" r="9.5" fill="#22272e"/>
<circle cx="16.6" cy="16.6" r="2.5" fill="#fff"/>
</g>"##;

struct Board {
    title: Option<String>,
    field: Field,
}

impl Board {
    fn size(&self) -> (usize, usize) {
        let title_width = self.title.as_ref().map_or(0, |title| title.len() * LETTER_WIDTH);
        let (width, height) = self.frame();
        (width.max(title_width), self.top() + height)
    }

    fn frame(&self) -> (usize, usize) {
        (self.field.columns() * SQUARE + 2 * FRAME, self.field.rows() * SQUARE + 2 * FRAME)
    }

    fn top(&self) -> usize {
        if self.title.is_some() { TITLE_HEIGHT } else { 0 }
    }

    fn draw(&self, (x, y): (usize, usize), numbers: bool, lines: &mut Vec<String>) {
        if let Some(title) = &self.title {
            let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let baseline = y + 20;
            lines.push(format!(
                r##"<text x="{x}" y="{baseline}" font-size="20" text-anchor="start" fill="#22272e">{title}</text>"##
            ));
        }
        let y = y + self.top();
        let (width, height) = self.frame();
        lines.push(format!(
            r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="8" fill="#b9c2cd"/>"##
        ));
        let (width, height) = (width - 2 * FRAME, height - 2 * FRAME);
        lines.push(format!(r#"<g transform="translate({} {})">"#, x + FRAME, y + FRAME));
        // Plain lines, since programs disagree on where a pattern starts.
        let across = (0..=height).step_by(SQUARE).map(|y| format!("M0 {y}h{width}"));
        let down = (0..=width).step_by(SQUARE).map(|x| format!("M{x} 0v{height}"));
        let grid: String = across.chain(down).collect();
        lines.push(format!(r##"<rect width="{width}" height="{height}" fill="#f7f8fa"/>"##));
        lines
            .push(format!(r##"<path d="{grid}" fill="none" stroke="#b9c2cd" stroke-width="2"/>"##));
        for (row, hints) in self.field.hints().iter_rows().enumerate() {
            let squares = hints.enumerate().filter(|&(_, hint)| numbers || hint == Hint::Mine);
            lines.extend(squares.map(|(column, hint)| square(column * SQUARE, row * SQUARE, hint)));
        }
        lines.push("</g>".into());
    }
}

fn square(x: usize, y: usize, hint: Hint) -> String {
    let Hint::Safe(count) = hint else {
        return format!(r##"<use xlink:href="#mine" x="{x}" y="{y}"/>"##);
    };
    let x = x + SQUARE / 2;
    let baseline = y + 29;
    let look = match usize::from(count).checked_sub(1) {
        Some(index) => format!(r#"fill="{}""#, COLOURS[index]),
        None => r##"fill="#939eac" font-weight="400""##.into(),
    };
    format!(r#"<text x="{x}" y="{baseline}" {look}>{count}</text>"#)
}

/// Places the boards in reading order, on lines about as wide as makes a slide's shape.
fn arrange(boards: &[Board]) -> Vec<(usize, usize)> {
    let sizes = || boards.iter().map(Board::size);
    let area: u64 = sizes().map(|(w, h)| (w + GAP) as u64 * (h + GAP) as u64).sum();
    let line_width = ((area * 5 / 2).isqrt() as usize).max(24 * SQUARE);
    let mut x = 0;
    let mut y = 0;
    let mut line_height = 0;
    let place = |(width, height): (usize, usize)| {
        if x > 0 && x + width > line_width {
            x = 0;
            y += line_height + GAP;
            line_height = 0;
        }
        let corner = (MARGIN + x, MARGIN + y);
        x += width + GAP;
        line_height = height.max(line_height);
        corner
    };
    sizes().map(place).collect()
}

/// Draws `fields`, each with its number. Several always have titles, to tell them apart.
pub fn picture(fields: Vec<(u64, Field)>, dialect: &Dialect, numbers: bool) -> String {
    let are_several = fields.len() > 1;
    let board = |(number, field)| {
        let title =
            dialect.title(number).or(Format::Uva.dialect().title(number).filter(|_| are_several));
        Board { title: title.map(|title| title.trim_end_matches(':').into()), field }
    };
    let boards: Vec<_> = fields.into_iter().map(board).collect();
    let corners = arrange(&boards);
    let mut width = 0;
    let mut height = 0;
    let mut lines = Vec::new();
    for (board, (x, y)) in boards.iter().zip(corners) {
        width = (x + board.size().0 + MARGIN).max(width);
        height = (y + board.size().1 + MARGIN).max(height);
        board.draw((x, y), numbers, &mut lines);
    }
    let boards = lines.join("\n");
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>Minesweeper</title>
<defs>
{SHAPES}
</defs>
<rect width="{width}" height="{height}" rx="12" fill="#fff"/>
<g font-family="Verdana, 'DejaVu Sans', sans-serif" font-size="24" font-weight="700" text-anchor="middle">
{boards}
</g>
</svg>
"##
    )
}
