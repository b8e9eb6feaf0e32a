//! Whatever is done to a right answer, the verdict is the one that its definition gives.

use minehint::{Format, Generator, Reader};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::finding::Verdict;
use super::{Comparison, Model, Pieces, Report, explain_answer, spelling};

const INSERTS: &[&[u8]] = &[
    b"",
    b"",
    b"",
    b" ",
    b"\n",
    b"\n",
    b"\r\n",
    b"\r",
    b"\t",
    b"0",
    b"1",
    b"*",
    b".",
    b"\xFF",
    b"\x1B[2J",
    b"Field #2:\n",
    b"Case 1\n",
    b"size: ",
    b"2 2\n",
    "雷".as_bytes(),
];

fn check(format: Format, input: &[u8], output: &[u8], piece_size: usize) -> Report {
    let mut comparison = Comparison::new(format, Model::CORRECT, output);
    let parts = Reader::with_format(input, format).parts(piece_size);
    Pieces::new(parts).for_each(|piece| comparison.compare(piece.unwrap()));
    let findings = explain_answer(format, comparison.finish().unwrap());
    Report { format, seed: None, extent: String::new(), findings }
}

fn defined_verdict(format: Format, expected: &[u8], output: &[u8]) -> Verdict {
    let text = |bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let marks = |bytes| -> String {
        match format {
            Format::Exercism => text(bytes).lines().map(str::trim_end).collect(),
            _ => text(bytes).split_whitespace().collect(),
        }
    };
    if text(expected) == text(output) {
        Verdict::Accepted
    } else if marks(expected) == marks(output) {
        Verdict::PresentationError
    } else {
        Verdict::WrongAnswer
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(10189),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn verdicts_follow_their_definitions(
        format in select(Format::ALL),
        seed: u64,
        piece_size in select(&[4, 1000, 1000]),
        edits in prop::collection::vec((any::<Index>(), select(&[0, 0, 1, 1, 3, 9]), select(INSERTS)), 0..4),
    ) {
        let count = if format.has_many_fields() { 1 + seed % 3 } else { 1 };
        let generator = Generator::new(format, seed).rows(1..=4).columns(1..=4).count(count);
        let fields: Vec<_> = generator.fields().unwrap().collect();
        let expected = spelling::answer(format, &fields);
        let mut output = expected.clone();
        for (at, removed, inserted) in edits {
            let at = at.index(output.len() + 1);
            output.splice(at..output.len().min(at + removed), inserted.iter().copied());
        }

        let report = check(format, &spelling::input(format, &fields), &output, piece_size);
        let text = anstream::adapter::strip_str(&report.text()).to_string();
        let shown = format!("{} for {}\n{text}", output.escape_ascii(), expected.escape_ascii());
        prop_assert_eq!(report.verdict(), defined_verdict(format, &expected, &output), "{}", shown);
        prop_assert!(!report.text().contains("\x1B[2J") && !text.contains('\r'), "{}", shown);
    }
}
