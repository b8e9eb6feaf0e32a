//! A step in words.
//!
//! Hints and conclusions are both lists of squares, so words always stand between two lists.

use std::fmt;

use super::step::{Bound, Fault, Place, Rule, Step};
use crate::words::{counted, listed};

/// The most squares that a sentence names in one list.
const MOST_NAMED: usize = 16;

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hint = |at: usize| hint((self.numbers[at], self.hints[at]));
        let found = claims(&self.mines, &self.safe);
        let text = match self.rule {
            Rule::OneHint(0) if self.numbers == [0] => {
                format!("The {} touches no mine, so {found}.", hint(0))
            }
            Rule::OneHint(0) if self.numbers == [1] => {
                format!("The {} already has its mine, so {found}.", hint(0))
            }
            Rule::OneHint(0) => format!("The {} already has its mines, so {found}.", hint(0)),
            Rule::OneHint(need) => {
                let needs = self.needs(need);
                let squares = counted(need, "square");
                format!("The {} needs {needs} and has only {squares} left, so {found}.", hint(0))
            }
            Rule::TwoHints(need, _) if self.mines.is_empty() => format!(
                "The {} needs {}, on squares that also touch the {}. That is all that the second \
                 hint needs, so {found}.",
                hint(0),
                self.needs(need),
                hint(1)
            ),
            Rule::TwoHints(need, allowed) => {
                let needs = self.needs(need);
                let mines = claims(&self.mines, &[]);
                let start = format!(
                    "The {} needs {needs}, and the {} allows only {allowed} on the squares that \
                     they share, so {mines}.",
                    hint(0),
                    hint(1)
                );
                match claims(&[], &self.safe) {
                    safe if safe.is_empty() => start,
                    safe => format!(
                        "{start} The shared squares hold all that the second hint needs, so {safe}."
                    ),
                }
            }
            Rule::Supposition(ref found) => self.supposition(&found.steps, found.fault),
            Rule::AllLayouts => {
                let hints = names(&self.hints);
                format!("Trying every layout around the hints at {hints} shows that {found}.")
            }
            Rule::MinesLeft(0) => format!("Every mine on the board is known, so {found}."),
            Rule::MinesLeft(left) => {
                format!(
                    "{} and only {}, so {found}.",
                    mines_left(left),
                    counted(left, "hidden square")
                )
            }
            Rule::NoneFar(left) => format!(
                "{}, and the hints need {}. No mine is left for a square that touches no hint, so \
                 {found}.",
                mines_left(left),
                if left == 1 { "it" } else { "them all" }
            ),
            Rule::AllFar(left) => format!(
                "{}, and the hints take only {}. That leaves a mine for each square that touches \
                 no hint, so {found}.",
                mines_left(left),
                left - self.mines.len()
            ),
            Rule::AllLayoutsOf(left, Some(Bound::Fewest)) => format!(
                "{}, the fewest that fit the hints. So {found}, or the hints would need more.",
                mines_left(left)
            ),
            Rule::AllLayoutsOf(left, Some(Bound::Most)) => format!(
                "{}, the most that fit the hints. So {found}, or there is no room for them all.",
                mines_left(left)
            ),
            Rule::AllLayoutsOf(left, None) => format!(
                "{}. Trying every layout with exactly that many shows that {found}.",
                mines_left(left)
            ),
        };
        f.write_str(&text)
    }
}

impl Step {
    /// What the first hint still needs: "2 mines", or "2 more mines" if it has some.
    fn needs(&self, need: i8) -> String {
        counted(need, if self.numbers[0] == need.unsigned_abs() { "mine" } else { "more mine" })
    }

    fn supposition(&self, steps: &[Step], fault: Fault) -> String {
        let are_mines = !self.mines.is_empty();
        let (first, others) = if are_mines { &self.mines } else { &self.safe }.split_at(1);
        let (first, supposed, found) = match are_mines {
            true => (names(first), "safe", "a mine"),
            false => (names(first), "a mine", "safe"),
        };
        let fault = match fault {
            Fault::TooMany(at) => format!("the {} has too many mines", hint(at)),
            Fault::TooFew(at) => format!("the {} has too few squares left for its mines", hint(at)),
            Fault::Clash(needs, allows) => format!(
                "the {} needs more mines than the {} allows on the squares that they share",
                hint(needs),
                hint(allows)
            ),
        };
        let links: String = steps.iter().map(|step| format!("{}; ", step.link())).collect();
        let now = if steps.is_empty() { "" } else { "and now " };
        let others = match others {
            [] => String::new(),
            _ => format!(" The same goes for {}.", names(others)),
        };
        format!(
            "Suppose that {first} is {supposed}. Then {links}{now}{fault}. So {first} is \
             {found}.{others}"
        )
    }

    /// A simple step within a supposition.
    fn link(&self) -> String {
        let hints = self.numbers.iter().copied().zip(self.hints.iter().copied());
        let hints = listed(hints.map(|at| format!("the {}", hint(at))));
        let verb = if self.hints.len() == 1 { "makes" } else { "make" };
        let made = both(&self.mines, ["a mine", "mines"], &self.safe, ["safe", "safe"]);
        format!("{hints} {verb} {made}")
    }
}

fn mines_left(mines: usize) -> String {
    format!("The board has {} left", counted(mines, "mine"))
}

/// "2 at (3, 4)".
fn hint((number, place): (u8, Place)) -> String {
    format!("{number} at {}", names(&[place]))
}

fn claims(mines: &[Place], safe: &[Place]) -> String {
    both(mines, ["is a mine", "are mines"], safe, ["is safe", "are safe"])
}

/// Names those of two lists that are not empty, each with its words for one square or for more.
fn both(mines: &[Place], of_mines: [&str; 2], safe: &[Place], of_safe: [&str; 2]) -> String {
    let lists = [(mines, of_mines), (safe, of_safe)].into_iter();
    let claims = lists.filter(|(squares, _)| !squares.is_empty()).map(|(squares, [one, many])| {
        format!("{} {}", names(squares), if squares.len() == 1 { one } else { many })
    });
    claims.collect::<Vec<_>>().join(", and ")
}

fn names(squares: &[Place]) -> String {
    let (named, rest) = squares.split_at(squares.len().min(MOST_NAMED));
    let named = named.iter().map(|(row, column)| format!("({}, {})", row + 1, column + 1));
    listed(named.chain((!rest.is_empty()).then(|| counted(rest.len(), "other"))))
}
