//! The mistakes that have a name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    BlankAfterLast,
    BlankBeforeFirst,
    NoBlankBetween,
    NoTitle,
    WrongTitle,
    WrongNumber,
    TerminatorAsField,
    FirstFieldOnly,
    NoFinalNewline,
    TrailingSpace,
    StrayText,
    RowsColumnsSwapped,
    EdgesWrap,
    MissingNeighbours,
    StaleField,
    CellsDropped,
    DotsLeft,
    SizeLimit,
}

impl Cause {
    /// The name in reports, which is promised for good.
    pub fn id(self) -> &'static str {
        self.entry().0
    }

    pub fn usual_fix(self) -> &'static str {
        self.entry().1
    }

    fn entry(self) -> (&'static str, &'static str) {
        match self {
            Self::BlankAfterLast => (
                "blank-after-last",
                "End with the last row. Where fields have an empty line between them, print it before each field but the first.",
            ),
            Self::BlankBeforeFirst => (
                "blank-before-first",
                "Start with the answer. Where fields have an empty line between them, print it only from the second field on.",
            ),
            Self::NoBlankBetween => {
                ("no-blank-between", "Print one empty line before each field but the first.")
            }
            Self::NoTitle => {
                ("no-title", "Print 'Field #x:' on a line of its own above each field.")
            }
            Self::WrongTitle => (
                "wrong-title",
                "Copy it exactly: a capital F, one space, '#', the number and a colon.",
            ),
            Self::WrongNumber => (
                "wrong-number",
                "Start the counter at 1, outside the loop, and add 1 after each field.",
            ),
            Self::TerminatorAsField => {
                ("terminator-as-field", "Stop on reading '0 0', before anything is printed for it.")
            }
            Self::FirstFieldOnly => {
                ("first-field-only", "Read and answer fields in a loop until the input ends.")
            }
            Self::NoFinalNewline => {
                ("no-final-newline", "End every row with a newline, the last one too.")
            }
            Self::TrailingSpace => (
                "trailing-space",
                "Print nothing after a line's last character; a separator goes only between cells.",
            ),
            Self::StrayText => {
                ("stray-text", "Remove prompts and debug output, or send them to standard error.")
            }
            Self::RowsColumnsSwapped => (
                "rows-columns-swapped",
                "Rows come first, then columns: check the order in which sizes are read, and each loop bound and index.",
            ),
            Self::EdgesWrap => (
                "edges-wrap",
                "Check that 0 <= row < rows and 0 <= column < columns for each neighbour; an index of -1 may reach the far side.",
            ),
            Self::MissingNeighbours => (
                "missing-neighbours",
                "Read the whole field first, then try all eight offsets: -1, 0 and 1 for both row and column.",
            ),
            Self::StaleField => (
                "stale-field",
                "Clear every array and counter before each field, borders too, or make them anew.",
            ),
            Self::CellsDropped => (
                "cells-dropped",
                "Check the loop bounds for an off-by-one, and that trimming a line removes only its newline.",
            ),
            Self::DotsLeft => ("dots-left", "Print '0' for a safe square with no mine around it."),
            Self::SizeLimit => (
                "size-limit",
                "Allow for the largest input: size arrays with room for a border and a string's end, and read whole numbers.",
            ),
        }
    }
}
