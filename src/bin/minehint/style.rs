//! How the command's own text looks.

use anstyle::{Ansi256Color, AnsiColor, Style};
use clap::ColorChoice;
pub use minehint::colours::{BAD, GOOD, NOTE, STRONG, paint};

pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const MINE: Style = Style::new().bold().invert();

/// The game's colours for 0 to 8, moved to middle tones that show on light and dark backgrounds.
pub const COUNTS: [Style; 9] = [
    FAINT,
    Ansi256Color(33).on_default().bold(),
    Ansi256Color(28).on_default().bold(),
    Ansi256Color(196).on_default().bold(),
    Ansi256Color(99).on_default().bold(),
    Ansi256Color(130).on_default().bold(),
    Ansi256Color(30).on_default().bold(),
    STRONG,
    Ansi256Color(244).on_default().bold(),
];

/// Sets `--color` for all output.
pub fn choose(when: ColorChoice) {
    let choice = match when {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    choice.write_global();
}
