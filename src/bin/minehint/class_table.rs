//! The marks as a table for the terminal.

use std::collections::{BTreeMap, BTreeSet};

use minehint::course::{Marked, headings};
use minehint::judge::Verdict;
use minehint::words::counted;
use unicode_width::UnicodeWidthStr;

use crate::style::{self, paint};

const COMMONEST: usize = 5;

pub fn table(class: &[Marked<'_>]) -> String {
    let rows: Vec<_> = [headings()].into_iter().chain(class.iter().map(Marked::cells)).collect();
    let widths: Vec<_> = (0..rows[0].len())
        .map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0))
        .collect();
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(at, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            let verdict =
                if *cell == Verdict::Accepted.to_string() { style::GOOD } else { style::BAD };
            match at {
                1 if index > 0 => paint(verdict, cell) + &padding,
                _ if (2..row.len() - 1).contains(&at) => padding + cell,
                _ => format!("{cell}{padding}"),
            }
        });
        let line = cells.collect::<Vec<_>>().join("  ");
        text += &if index == 0 {
            paint(style::STRONG, line.trim_end())
        } else {
            line.trim_end().into()
        };
        text += "\n";
    }
    text + &summary(class)
}

fn summary(class: &[Marked<'_>]) -> String {
    let reports: Vec<_> = class.iter().flat_map(|marked| &marked.result).collect();
    let accepted =
        reports.iter().filter(|one| one.verdict == Verdict::Accepted.to_string()).count();
    let total: u32 = reports.iter().map(|scored| scored.score).sum();
    let mut text =
        format!("\n{} of {} marked", reports.len(), counted(class.len() as u64, "submission"));
    if !reports.is_empty() {
        text += &format!(
            ", {accepted} accepted, mean score {:.0}",
            f64::from(total) / reports.len() as f64
        );
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for scored in reports {
        let unbuilt =
            Some(&scored.verdict).filter(|&one| *one == Verdict::CompileError.to_string());
        for fault in scored.causes.iter().chain(unbuilt).collect::<BTreeSet<_>>() {
            *counts.entry(fault).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let commonest =
        counts.iter().take(COMMONEST).map(|(fault, count)| format!("{count:>4}  {fault}"));
    let reviews = class.iter().map(|marked| (&marked.submission.name, marked.review()));
    let to_review =
        reviews.filter(|(_, why)| !why.is_empty()).map(|(name, why)| format!("  {name}: {why}"));
    text + "\n" + &section("commonest faults", commonest) + &section("to review", to_review)
}

fn section(heading: &str, lines: impl Iterator<Item = String>) -> String {
    match lines.map(|line| line + "\n").collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("\n{}\n{lines}", paint(style::STRONG, heading)),
    }
}
