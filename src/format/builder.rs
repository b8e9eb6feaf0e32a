//! Changes to a built-in format, and the check that they fit together.

use super::dialect::{BlankLines, Dialect, Fields, SizeLine, Title, TrailingSpace};
use super::names::Format;
use crate::error::{Error, ErrorKind, Result};

/// The judge holds several fields of the largest size in memory.
const LARGEST_SIDE: usize = 2000;
const LONGEST_TITLE: usize = 200;

/// Makes a [`Dialect`]. Each method is a key of the format file.
#[derive(Clone, Debug)]
#[must_use]
pub struct DialectBuilder {
    /// The base, with every change that needs no check.
    dialect: Dialect,
    mine: Option<char>,
    safe: Option<char>,
    answer_mine: Option<char>,
    zero: Option<char>,
    title: Option<String>,
}

impl Dialect {
    /// Starts a variant of `base`.
    pub fn builder(base: Format) -> DialectBuilder {
        let (mine, safe, answer_mine, zero, title) = Default::default();
        DialectBuilder { dialect: base.dialect(), mine, safe, answer_mine, zero, title }
    }
}

impl DialectBuilder {
    /// Sets how many fields an input has.
    pub fn fields(mut self, fields: Fields) -> Self {
        self.dialect.fields = fields;
        self
    }

    /// Sets a mine in the input. The answer's mine follows it, if the base keeps its mines.
    pub fn mine(self, symbol: char) -> Self {
        Self { mine: Some(symbol), ..self }
    }

    /// Sets a safe square in the input.
    pub fn safe(self, symbol: char) -> Self {
        Self { safe: Some(symbol), ..self }
    }

    /// Sets a mine in the answer.
    pub fn answer_mine(self, symbol: char) -> Self {
        Self { answer_mine: Some(symbol), ..self }
    }

    /// Sets what the answer shows for a safe square with no mine near.
    pub fn zero(self, symbol: char) -> Self {
        Self { zero: Some(symbol), ..self }
    }

    /// Sets the line above each answer, with `{}` for its number. An empty one means no title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets where the answer has empty lines.
    pub fn blank_lines(mut self, blank_lines: BlankLines) -> Self {
        self.dialect.blank_lines = blank_lines;
        self
    }

    /// Sets whether a space stands between the cells of the input.
    pub fn spaced(mut self, spaced: bool) -> Self {
        self.dialect.spaced = spaced;
        self
    }

    /// Sets whether a space stands between the cells of the answer.
    pub fn answer_spaced(mut self, spaced: bool) -> Self {
        self.dialect.answer_spaced = spaced;
        self
    }

    /// Sets the most rows or columns that a field has in tests, up to 2,000.
    pub fn max_side(mut self, side: usize) -> Self {
        self.dialect.max_side = Some(side);
        self
    }

    /// Sets how trailing white space is judged.
    pub fn trailing_space(mut self, trailing_space: TrailingSpace) -> Self {
        self.dialect.trailing_space = trailing_space;
        self
    }

    /// Checks the changes, and makes the dialect.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] if a value is impossible or contradicts another. The message
    /// names it as a format file does.
    pub fn build(self) -> Result<Dialect> {
        self.checked().map_err(|message| Error::new(ErrorKind::InvalidArgument, message))
    }

    fn checked(self) -> Result<Dialect, String> {
        let mut dialect = self.dialect;
        let keeps_mines = dialect.answer_mine == dialect.mine;
        dialect.mine = symbol("mine", self.mine, dialect.mine)?;
        dialect.safe = symbol("safe", self.safe, dialect.safe)?;
        let usual_mine = if keeps_mines { dialect.mine } else { dialect.answer_mine };
        dialect.answer_mine = symbol("answer-mine", self.answer_mine, usual_mine)?;
        dialect.zero = symbol("zero", self.zero, dialect.zero)?;
        if let Some(text) = &self.title {
            dialect.title = title(text)?;
        }
        // An empty line is a row with no cells only where a safe square is a space.
        dialect.min_side = dialect.min_side.max((dialect.safe != b' ').into());

        check_fields(&dialect)?;

        let Dialect { mine, safe, answer_mine, zero, .. } = dialect;
        let is_count = |symbol: u8| matches!(symbol, b'1'..=b'8');
        let hides_mines_by_accident =
            keeps_mines && self.answer_mine.is_none() && answer_mine == zero;
        let sides = dialect.min_side.max(1)..=LARGEST_SIDE;
        Err(if mine == safe {
            format!("`mine` and `safe` are both {:?}", char::from(mine))
        } else if mine == b' ' {
            "`mine` cannot be a space".into()
        } else if is_count(zero) {
            format!("`zero` is {:?}, which is also a count", char::from(zero))
        } else if is_count(answer_mine) {
            let symbol = char::from(answer_mine);
            format!("a mine in the answer would be {symbol:?}, a count; choose an `answer-mine`")
        } else if hides_mines_by_accident {
            "`zero` and `mine` look the same in the answer; set `answer-mine` if they should".into()
        } else if safe == b' ' && (dialect.spaced || dialect.answer_spaced) {
            let key = if dialect.spaced { "spaced" } else { "answer-spaced" };
            format!("`{key}` cannot be true where `safe` is a space")
        } else if !sides.contains(dialect.sides().end()) {
            format!("`max-side` must be from {} to {}", sides.start(), sides.end())
        } else {
            return Ok(dialect);
        })
    }
}

/// Refuses a format in which it would not be clear where the fields start or end.
fn check_fields(dialect: &Dialect) -> Result<(), String> {
    let base = dialect.base;
    let has_digit_cells = dialect.mine.is_ascii_digit() || dialect.safe.is_ascii_digit();
    Err(if dialect.has_many_fields() && dialect.min_side == 0 {
        format!(
            "`fields` must be \"one\", since an empty line is a row in {base}; for more, start \
             from the base grid and make `safe` a space"
        )
    } else if dialect.is_terminated() && dialect.size_line != SizeLine::RowsColumns {
        format!("`fields` cannot be \"until-zeros\", since {base} has no size line of two numbers")
    } else if dialect.is_counted() && !dialect.is_sized() && has_digit_cells {
        "`fields` cannot be \"counted\" where a cell is a digit and there is no size line, since \
         a row would pass for the count"
            .into()
    } else {
        return Ok(());
    })
}

fn symbol(key: &str, chosen: Option<char>, usual: u8) -> Result<u8, String> {
    match chosen {
        None => Ok(usual),
        Some(symbol @ ' '..='~') => Ok(symbol as u8),
        Some(other) => Err(format!("`{key}` must be a printable ASCII character, not {other:?}")),
    }
}

fn title(text: &str) -> Result<Option<Title>, String> {
    // Beside the control characters: line separators, changes of direction, and non-characters.
    let is_unprintable = |character: &char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
            || matches!(character, '\u{FFFE}' | '\u{FFFF}')
    };
    if let Some(character) = text.chars().find(is_unprintable) {
        return Err(format!("`title` must be one line of plain text, without {character:?}"));
    }
    if text.len() > LONGEST_TITLE {
        return Err(format!("`title` may have at most {LONGEST_TITLE} bytes"));
    }
    let mut parts = text.split("{}").map(|part| part.to_owned().into());
    let title = Title { before: parts.next().unwrap_or_default(), after: parts.next() };
    match parts.next() {
        Some(_) => Err("`title` may hold `{}` only once".into()),
        None => Ok((!text.is_empty()).then_some(title)),
    }
}
