//! Any mixture of untidy habits gives the clean answer.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;

/// Picks one of several spellings each time it is asked, following a random tape.
pub(super) struct Habits {
    tape: Vec<Index>,
    asked: usize,
}

impl Habits {
    pub fn any() -> impl Strategy<Value = Vec<Index>> {
        prop::collection::vec(any::<Index>(), 1..60)
    }

    pub fn new(tape: Vec<Index>) -> Self {
        Self { tape, asked: 0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.asked += 1;
        *self.tape[self.asked % self.tape.len()].get(choices)
    }

    fn margin(&mut self) -> &'static str {
        self.pick(&["", "", "", " ", "\t", "\u{a0}", " \u{a0}\t"])
    }

    fn respell(&mut self, format: Format, line: &str) -> String {
        let body = if line.starts_with(|c: char| c.is_ascii_digit()) {
            let between = self.pick(&[" ", " ", ",", ";", "x", "\t", " x ", ", ", "×"]);
            self.pick(&["", "", "00"]).to_string() + &line.replace(' ', between)
        } else {
            let between = self.pick(&["", "", "", " ", "\t", ",", ";", ", "]);
            let cells: Vec<_> = line.chars().filter(|&c| c != ' ').map(String::from).collect();
            let row = cells.join(between).replace("...", self.pick(&["...", "…"]));
            if format.dialect().is_square() && self.pick(&[false, true]) {
                row.to_uppercase()
            } else {
                row
            }
        };
        // In front of cells that tabs separate, a tab is an empty cell.
        let indent = if body.contains('\t') { "" } else { self.margin() };
        [indent, &body, self.pick(&["", "", "", ",,,", ";"]), self.margin()].concat()
    }

    /// Joins `lines` with any line ends, and encodes them in any way.
    pub fn save(&mut self, lines: &[String]) -> Vec<u8> {
        let mut text = String::new();
        for line in lines {
            // An LF straight after a CR would not be a line of its own.
            let joins = line.is_empty() && text.ends_with('\r');
            text += line;
            text += if joins { "\r" } else { self.pick(&["\n", "\n", "\r\n", "\r"]) };
        }
        if lines.last().is_some_and(|line| !line.is_empty()) && self.pick(&[false, true]) {
            text.truncate(text.trim_end_matches(['\r', '\n']).len());
        }
        text += self.pick(&["", "", "\x1a", "\x1a\r\n"]);
        let marked = format!("\u{feff}{text}");
        match self.pick(&[0, 0, 1, 2, 3]) {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    fn rewrite(&mut self, format: Format, tidy: &str) -> Vec<String> {
        let mut lines: Vec<String> = tidy.lines().map(String::from).collect();
        if format == Format::Exercism {
            return lines;
        }
        let terminated = lines.pop_if(|last| last == "0 0" && self.pick(&[false, true])).is_none()
            && tidy.ends_with("0 0\n");
        if format.dialect().is_square() {
            let kept = self.pick(&[0, 1, lines.len(), lines.len()]);
            let cells = lines.split_off(kept.max(1)).concat();
            lines.push(cells);
            lines = lines.iter().map(|line| self.respell(format, line)).collect();
            if kept == 0 {
                lines = vec![lines.join(" ")];
            }
        } else {
            lines = lines.iter().map(|line| self.respell(format, line)).collect();
        }
        if format != Format::Grid {
            for at in (0..=lines.len()).rev() {
                if self.pick(&[false, false, true]) {
                    lines.insert(at, self.margin().into());
                }
            }
        }
        if terminated {
            lines.push(self.pick(&["", "2 2", "notes \0 to self"]).into());
        }
        let titles = ["Sample Input", "", "# week 3 😀", "样例输入"];
        let titles = titles[..self.pick(&[0, 0, 1, 2, 3, 4])].iter().map(ToString::to_string);
        titles.chain(lines).collect()
    }
}

#[test]
fn saved_files() {
    assert_eq!(check_cases("untidy"), 19);
}

#[test]
fn titles_without_words_are_skipped_above_a_size_line() {
    for title in
        ["=====", "#1", "2026-01-05", "10189 - Minesweeper", "1)", "*** Test ***", "2 boards"]
    {
        assert_eq!(answer(format!("{title}\n1 2\n*.\n"), None), "Field #1:\n*1\n");
    }
}

#[test]
fn a_terminator_alone_has_an_empty_answer() {
    assert_eq!(answer("0 0\n", None), "");
}

#[test]
fn a_line_end_that_comes_in_two_reads_is_no_empty_row() {
    for bits in 0..1 << 9 {
        let ends: String = (0..9).map(|at| ['\r', '\n'][bits >> at & 1]).collect();
        let rows = ends.replace("\r\r\n", "$").replace("\r\n", "$").len();
        assert_eq!(answer(ends, Some(Format::Exercism)), "\n".repeat(rows));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_habits_give_the_clean_answer((format, fields) in any_fields(9), tape in Habits::any()) {
        // Blanks around nothing but mines may be squares.
        prop_assume!(format != Format::Grid || fields[0].concat().contains(&false));
        let mut habits = Habits::new(tape);
        let lines = habits.rewrite(format, &oracle::input(format.name(), &fields));
        let detected = matches!(format, Format::Uva | Format::Codingame | Format::Grid);
        let wanted = (!detected || habits.pick(&[false, true])).then_some(format);
        prop_assert_eq!(
            answer(habits.save(&lines), wanted),
            oracle::answer(format.name(), &fields)
        );
    }
}
