//! A report as JSON. Its keys are promised for good.

use serde_json::{Map, Value, json};

use super::{Finding, Report};

impl Report {
    /// The report as one JSON object. It has no character that a terminal would obey.
    pub fn to_json(&self) -> String {
        let mut report = json!({
            "verdict": self.verdict().to_string(),
            "format": self.format.name(),
            "seed": self.seed,
            "program": self.program,
            "runs": self.runs,
            "notes": self.notes,
            "findings": self.findings.iter().map(finding).collect::<Vec<_>>(),
        });
        if let Some(marks) = &self.marks {
            let parts = marks.parts().map(|(name, points, most)| {
                (name.into(), json!({ "score": points, "max_score": most }))
            });
            report["score"] = marks.score().into();
            report["parts"] = parts.collect::<Map<_, _>>().into();
        }
        // JSON lets these control characters stand as they are.
        let escaped = |character: char| match character {
            '\x7F'..='\u{9F}' => format!("\\u{:04x}", u32::from(character)),
            _ => character.into(),
        };
        format!("{report:#}").chars().map(escaped).collect()
    }
}

fn finding(finding: &Finding) -> Value {
    let (example, place) = (&finding.example, finding.place);
    let square = place.and_then(|place| place.square);
    let wrong = finding.wrong_squares.iter().map(|&(row, column, shown)| {
        // A number above 9 is held as the character after '9', so those are not told.
        let shown = Some(char::from(shown)).filter(|shown| !matches!(shown, ':'..='~'));
        json!({ "row": row + 1, "column": column + 1, "actual": shown })
    });
    json!({
        "verdict": finding.verdict.to_string(),
        "cause": finding.cause,
        "message": finding.message,
        "fix": finding.fix,
        "field": place.map(|place| place.field),
        "row": square.map(|(row, _)| row),
        "column": square.map(|(_, column)| column),
        "line": place.map(|place| place.line),
        "source_line": finding.source.as_ref().map(|source| source.line),
        "picture": finding.picture,
        "wrong_squares": wrong.collect::<Vec<_>>(),
        "input": String::from_utf8_lossy(&example.input),
        "expected": String::from_utf8_lossy(&example.expected),
        "actual": String::from_utf8_lossy(&example.actual),
        "stderr": String::from_utf8_lossy(&finding.errors),
    })
}
