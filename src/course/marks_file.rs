//! The CSV of marks, which is the teacher's record.
//!
//! minehint writes its own columns anew each time. All else in it is the teacher's, and is carried
//! over: `mark`, `comment`, further columns, and the rows that have any of those.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::marked::{Marked, headings};
use super::sheet::Sheet;
use crate::judge::Marks;
use crate::languages::text::has_word;
use crate::patterns;
use crate::run::Problem;
use crate::words::{escaped, first_few, name_of};

/// The columns after those of the table. Version 1 of the file ends with `review`.
const COLUMNS: [&str; 7] = ["student", "id", "review", "late", "mark", "comment", "files"];

const CHANGED: &str =
    "the files have changed since your mark; empty the cell under 'files' to confirm it";

patterns! {
    static MARK = r"^\d+([.,]\d{1,2})?$";
    static FORMULA = r"^\s*[=+@-]";
}

/// Cells by their headings.
type Row = HashMap<String, String>;

/// What the teacher has typed for someone who has no submission, such as a member of a team.
pub struct Unattached {
    pub(super) id: String,
    pub(super) mark: Option<f64>,
    pub(super) comment: String,
}

pub struct MarksFile {
    delimiter: u8,
    own_columns: Vec<String>,
    /// The rows in which the teacher has typed something, by [`key`].
    typed: BTreeMap<String, Row>,
}

/// Whether a file with `text` is a file of marks. A spreadsheet may have changed its quotes and its
/// separators, and the teacher the order of its columns.
pub fn is_marks_file(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let first_line = text.lines().next().unwrap_or_default().to_lowercase();
    ["submission", "verdict", "score"].iter().all(|heading| has_word(&first_line, heading))
}

impl MarksFile {
    /// Fails on anything in the file that could not be carried over. There need not be a file.
    pub fn read(path: Option<&Path>) -> Result<Self, Problem> {
        let mut file = Self { delimiter: b',', own_columns: Vec::new(), typed: BTreeMap::new() };
        let Some(path) = path else { return Ok(file) };
        let sheet = Sheet::read(path)?;
        file.delimiter = sheet.delimiter;
        let width = sheet.rows().map(|row| sheet.columns(row).end).max().unwrap_or(0);
        let mut columns: Vec<String> = Vec::new();
        for number in sheet.rows() {
            let refuse = |fault: &str| {
                Problem::cannot_run(format!("row {} of {} {fault}", number + 1, name_of(path)))
            };
            let cells = (0..width).map(|at| sheet.text(number, at).map(as_typed));
            let cells = cells.collect::<Option<Vec<_>>>();
            let cells =
                cells.ok_or_else(|| refuse("is not UTF-8").help("save it as 'CSV UTF-8'"))?;
            if number == 0 {
                for (at, heading) in (1..).zip(cells) {
                    let known =
                        all_headings().into_iter().find(|ours| ours.eq_ignore_ascii_case(&heading));
                    let heading = known.unwrap_or(heading);
                    // Text may be typed beside the last column, with no heading above it.
                    let is_usable = !heading.is_empty() && !columns.contains(&heading);
                    columns.push(if is_usable { heading } else { format!("column {at}") });
                }
                let ours = all_headings();
                file.own_columns =
                    columns.iter().filter(|one| !ours.contains(one)).cloned().collect();
                continue;
            }
            let row: Row = columns.iter().cloned().zip(cells).collect();
            let name = escaped(
                [cell(&row, "submission"), cell(&row, "id")]
                    .into_iter()
                    .find(|name| !name.is_empty())
                    .unwrap_or_default()
                    .as_bytes(),
            );
            if !cell(&row, "verdict").is_empty() && has_edited_score(&row) {
                return Err(refuse(&format!("has a score for {name} that is not the sum of its parts"))
                    .help("minehint writes that column anew; type your own under 'mark', and empty this cell"));
            }
            if !name.is_empty() && !cell(&row, "mark").is_empty() && mark(&row).is_none() {
                let typed = escaped(cell(&row, "mark").as_bytes());
                return Err(refuse(&format!("has the mark '{typed}', for {name}")).help(
                    "type a number from 0 to 100, with at most two decimals, or leave the cell empty",
                ));
            }
            let mut teachers =
                ["mark", "comment"].into_iter().chain(file.own_columns.iter().map(|one| &**one));
            let key = match key(cell(&row, "id"), cell(&row, "submission")) {
                // A row of the teacher's own, such as one with a mean.
                "" => format!("\u{10FFFF}{number:9}"),
                key => key.into(),
            };
            if teachers.any(|column| !cell(&row, column).is_empty())
                && file.typed.insert(key, row).is_some()
            {
                return Err(
                    refuse(&format!("is a second one for {name}")).help("delete one of the two")
                );
            }
        }
        Ok(file)
    }

    /// Gives `class` the teacher's marks and comments. It returns the new file, and the rows that fit
    /// no submission, which are also named to `note`.
    pub fn merge(
        mut self,
        class: &mut [Marked<'_>],
        note: &dyn Fn(&str),
    ) -> (Vec<u8>, Vec<Unattached>) {
        let mut rows: Vec<_> = class.iter_mut().map(|marked| self.row_of(marked)).collect();
        let names = self.typed.values().map(|row| escaped(cell(row, "submission").as_bytes()));
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        if !names.is_empty() {
            note(&format!(
                "these rows of the marks fit no submission, and are kept: {}",
                first_few(&names)
            ));
        }
        let unattached = self.typed.values().map(|row| Unattached {
            id: cell(row, "id").into(),
            mark: mark(row),
            comment: cell(row, "comment").into(),
        });
        let unattached = unattached.filter(|row| !row.id.is_empty()).collect();
        rows.extend(self.typed.into_values());

        let columns = [all_headings(), self.own_columns].concat();
        // Excel takes a file with no byte-order mark for the local code page.
        let start = Vec::from("\u{feff}");
        let mut builder = csv::WriterBuilder::new();
        // Some spreadsheets also split at a semicolon, unless it is in quotes.
        let builder = builder.delimiter(self.delimiter).quote_style(csv::QuoteStyle::NonNumeric);
        let mut writer = builder.from_writer(start);
        let mut write =
            |cells: Vec<String>| writer.write_record(cells).expect("memory can be written");
        write(columns.iter().map(|heading| as_text(heading)).collect());
        for row in rows {
            write(columns.iter().map(|column| as_text(cell(&row, column))).collect());
        }
        (writer.into_inner().expect("memory can be written"), unattached)
    }

    fn row_of(&mut self, marked: &mut Marked<'_>) -> Row {
        let (student, id) =
            marked.student().map(|(name, id)| (name, id.to_owned())).unwrap_or_default();
        let mut row = self
            .typed
            .remove(&id)
            .or_else(|| self.typed.remove(&marked.submission.name))
            .unwrap_or_default();
        marked.own_mark = mark(&row);
        marked.comment = cell(&row, "comment").into();
        // The old fingerprint stays with the mark, so that the notice does too.
        let marked_files =
            Some(cell(&row, "files")).filter(|old| !old.is_empty() && marked.own_mark.is_some());
        let files = marked_files.unwrap_or(&marked.files).to_owned();
        if files != marked.files {
            marked.notices.push(CHANGED.into());
        }
        let is_late = marked.submission.owner.as_ref().is_some_and(|owner| owner.is_late);
        let late = if is_late { "yes" } else { "" }.into();
        let rest = [
            ("student", student),
            ("id", id),
            ("review", marked.review()),
            ("late", late),
            ("files", files),
        ];
        row.extend(headings().into_iter().zip(marked.cells()));
        row.extend(rest.map(|(column, text)| (column.into(), text)));
        row
    }
}

fn all_headings() -> Vec<String> {
    [headings(), COLUMNS.map(String::from).into()].concat()
}

/// A student's name may change, and their id does not.
fn key<'a>(id: &'a str, submission: &'a str) -> &'a str {
    if id.is_empty() { submission } else { id }
}

fn cell<'a>(row: &'a Row, column: &str) -> &'a str {
    row.get(column).map_or("", |text| text.trim())
}

fn has_edited_score(row: &Row) -> bool {
    // The teacher may have deleted the columns of the parts.
    let parts = Marks::PARTS
        .iter()
        .map(|&part| Some(row.get(part)?.replace(',', ".").parse().unwrap_or(0.0)));
    let score = cell(row, "score").replace(',', ".");
    !score.is_empty() && parts.sum::<Option<f64>>().is_some_and(|sum| score.parse() != Ok(sum))
}

fn mark(row: &Row) -> Option<f64> {
    let text = Some(cell(row, "mark")).filter(|text| MARK.is_match(text))?;
    text.replace(',', ".").parse().ok().filter(|&mark| mark <= f64::from(Marks::MOST))
}

/// Keeps a spreadsheet from taking `text` for a formula.
fn as_text(text: &str) -> String {
    if FORMULA.is_match(text) { format!("'{text}") } else { text.into() }
}

fn as_typed(text: &str) -> String {
    text.strip_prefix('\'').filter(|rest| FORMULA.is_match(rest)).unwrap_or(text).trim().into()
}
