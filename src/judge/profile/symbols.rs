//! What a program's symbols stand for.

use crate::board::Hint;
use crate::format::Dialect;
use crate::words::quoted;

/// In C, counts above 9 go on with the characters after the digits. Later ones are other text.
const HIGHEST_COUNT: i32 = 19;

/// How many ones have to show an offset. Fewer could be wrong counts.
const TELLING_ONES: usize = 4;

/// A symbol that most zeros have is on one of the first few.
const ZEROS_TRIED: usize = 4;

const ZERO_CODE: i32 = b'0' as i32;

/// What a printed square means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Mine,
    Count(u8),
    /// Text that is none of the program's symbols.
    Other,
    Missing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub mine: Vec<u8>,
    pub zero: Vec<u8>,
    /// How far each digit is off: 48 where its code is printed, -2 where it is added to `.`.
    pub offset: i32,
    /// Whether they are still to be learnt, so that any sign passes for a mine or a zero.
    pub are_unknown: bool,
}

impl Shown {
    pub fn of(hint: Hint) -> Self {
        hint.count().map_or(Self::Mine, Self::Count)
    }

    pub fn count(self) -> Option<u8> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }
}

impl Symbols {
    pub fn of(dialect: &Dialect) -> Self {
        let (mine, zero) = (vec![dialect.answer_mine], vec![dialect.zero]);
        Self { mine, zero, offset: 0, are_unknown: false }
    }

    /// The symbols that `squares` use throughout. Each is a text, with what belongs there.
    pub fn learn(dialect: &Dialect, squares: &[(&[u8], Hint)]) -> Self {
        let texts = |is_wanted: fn(Hint) -> bool| -> Vec<&[u8]> {
            squares.iter().filter(|(_, right)| is_wanted(*right)).map(|(text, _)| *text).collect()
        };
        let mines = texts(Hint::is_mine);
        let zeros = texts(|right| right == Hint::Safe(0));
        let counts = texts(|right| right.count() > Some(0));
        let mut symbols = Self::of(dialect);

        let showing = |offset: i32, is_wanted: fn(u8) -> bool| {
            let counts = squares.iter().filter_map(|(text, right)| Some((text, right.count()?)));
            let counts = counts.filter(|&(_, count)| is_wanted(count));
            counts.filter(|&(text, count)| value(text) == Some(offset + i32::from(count))).count()
        };
        let is_offset = |&offset: &i32| {
            showing(offset, |count| count == 1) >= TELLING_ONES
                && 2 * showing(offset, |count| count > 0) > counts.len()
        };
        let offsets = [ZERO_CODE, -ZERO_CODE, i32::from(dialect.safe) - ZERO_CODE];
        symbols.offset = offsets.into_iter().find(is_offset).unwrap_or(0);

        // Most zeros are enough, so that a mistake in counting does not hide their symbol.
        let is_zero = |zero: &&&[u8]| {
            let is_most = |texts: &[&[u8]]| {
                2 * texts.iter().filter(|text| text == zero).count() > texts.len()
            };
            is_most(&zeros) && !is_most(&counts)
        };
        if let Some(zero) = zeros.iter().take(ZEROS_TRIED).find(is_zero)
            && !is_count(zero)
            && !zeros.contains(&&symbols.zero[..])
            && **zero != symbols.mine
        {
            symbols.zero = zero.to_vec();
        }
        if let Some(mine) = mines.first().filter(|mine| mines.iter().all(|text| text == *mine))
            && !is_count(mine)
            && !counts.contains(mine)
            && (!zeros.contains(mine) || dialect.answer_mine == dialect.zero)
        {
            symbols.mine = mine.to_vec();
        }
        symbols
    }

    /// What `text` means on a square where `right` belongs. Some formats spell a mine as a zero.
    pub fn read(&self, dialect: &Dialect, text: &[u8], right: Hint) -> Shown {
        if self.are_unknown && matches!(right, Hint::Mine | Hint::Safe(0)) && !is_count(text) {
            return Shown::of(right);
        }
        let is_mine = text == self.mine || text == [dialect.answer_mine];
        let is_zero = (text == self.zero || text == [dialect.zero]) && !is_count(text);
        let count = value(text).and_then(|value| value.checked_sub(self.offset));
        let count = count.filter(|&count| count <= HIGHEST_COUNT || starts_with_digit(text));
        match count.and_then(|count| u8::try_from(count).ok()) {
            _ if is_mine && (right.is_mine() || !is_zero) => Shown::Mine,
            _ if is_zero => Shown::Count(0),
            Some(count) => Shown::Count(count),
            None => Shown::Other,
        }
    }

    /// How the digits are off, if they are.
    pub fn describe_offset(&self) -> Option<String> {
        Some(match self.offset {
            0 => return None,
            ZERO_CODE => "Each digit is printed as the code of its character: 48 for 0.".into(),
            offset if offset == -ZERO_CODE => {
                "Each count is printed as the raw byte of that number, and not as its digit.".into()
            }
            offset => {
                let base = quoted(&[(offset + ZERO_CODE) as u8]);
                format!("Each count is added to the character {base}, and not to '0'.")
            }
        })
    }
}

pub fn starts_with_digit(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_digit)
}

fn is_count(text: &[u8]) -> bool {
    value(text).is_some_and(|value| (0..=9).contains(&value))
}

/// A whole number, or how far a lone character comes after `0`.
fn value(text: &[u8]) -> Option<i32> {
    match text {
        [character] => Some(i32::from(*character) - ZERO_CODE),
        [b'0', b'0'..=b'9', ..] => None,
        _ => str::from_utf8(text.strip_suffix(b".0").unwrap_or(text)).ok()?.parse().ok(),
    }
}
