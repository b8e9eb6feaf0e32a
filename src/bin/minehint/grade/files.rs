//! The marks as files, for spreadsheets, students and other programs.

use std::collections::HashSet;
use std::path::Path;

use minehint::judge::{Marks, Report};
use serde_json::{Value, json};

use super::{Marked, NOT_JUDGED, headings};
use crate::failure::Failure;
use crate::io::Output;

pub fn csv(class: &[Marked]) -> Vec<u8> {
    // Excel takes a file with no byte-order mark for the local code page.
    let (mark, mut builder) = (Vec::from("\u{feff}"), csv::WriterBuilder::new());
    // Some spreadsheets also split at a semicolon, unless it is in quotes.
    let mut writer = builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(mark);
    let as_text = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    for row in [headings()].into_iter().chain(class.iter().map(Marked::cells)) {
        writer.write_record(row.into_iter().map(as_text)).expect("memory can be written");
    }
    writer.into_inner().expect("memory can be written")
}

pub fn json(class: &[Marked]) -> String {
    let entry = |marked: &Marked| {
        let object = match &marked.report {
            Ok(report) => report.to_json(),
            Err((_, reason)) => {
                format!("{:#}", json!({ "verdict": NOT_JUDGED, "score": null, "reason": reason }))
            }
        };
        // The name goes in as text, so that the report keeps its own escapes.
        object.replacen('{', &format!("{{\n  \"submission\": {},", Value::from(&*marked.name)), 1)
    };
    format!("{{\"submissions\": [{}]}}\n", class.iter().map(entry).collect::<Vec<_>>().join(", "))
}

pub fn gradescope(marked: &Marked) -> String {
    let parts =
        marked.report.as_ref().ok().and_then(Report::marks).into_iter().flat_map(Marks::parts);
    let tests = parts.filter(|&(_, _, most)| most > 0).map(|(name, points, most)| {
        let output = if points == most {
            "Every test of this part is passed."
        } else {
            "See the report above."
        };
        json!({ "name": name, "score": points, "max_score": most, "output": output })
    });
    let tests: Vec<_> = tests.collect();
    let results = json!({ "output": feedback(marked), "output_format": "text", "tests": tests });
    format!("{results:#}\n")
}

pub fn write_feedback(folder: &Path, class: &[Marked]) -> Result<(), Failure> {
    let mut taken = HashSet::new();
    for marked in class {
        let mut stem = marked.name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        while stem.len() > 240 {
            stem.pop();
        }
        // Some file systems do not tell capitals apart.
        let mut names =
            (1..).map(
                |copy| if copy == 1 { format!("{stem}.txt") } else { format!("{stem}-{copy}.txt") },
            );
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        Output::open(Some(&folder.join(name)))?.write(feedback(marked).as_bytes())?;
    }
    Ok(())
}

fn feedback(marked: &Marked) -> String {
    match &marked.report {
        Ok(report) => format!("{}\n\n{report}", marked.name),
        Err((_, reason)) => format!("{}\n\n{NOT_JUDGED}: {reason}\n", marked.name),
    }
}
