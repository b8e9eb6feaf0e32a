//! Takes out of a pasted output what the terminal has put in, and puts back what copying drops.

use minehint::patterns;

patterns! {
    /// A shell's prompt, with any command, or what an editor prints around a run.
    static TERMINAL_LINE = concat!(
        r#"^\s*(?:[$%] |[$%]$|[A-Za-z\[][\w.-]*@\w|\(\S+\) |(?:PS |")?[A-Z]:\\|[\w.-]+:\S* \w+\$"#,
        r"|\W*(?:Process|Program) (?:finished|returned|exited)|Press (?:any key|ENTER))"
    );
    /// Those lines before which the terminal prints an empty one.
    static AFTER_A_GAP = r"^[A-Z]:\\|MINGW|^\W*(?:Process|Program) ";
}

pub fn is_terminal_line(line: &str) -> bool {
    TERMINAL_LINE.is_match(line)
}

/// `text` without the terminal's lines at its start and at its end.
pub fn without_prompts(text: &str) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let is_frame = |line: &&&str| line.trim().is_empty() || is_terminal_line(line.trim_end());
    let is_prompt = |at: &usize| is_terminal_line(lines[*at].trim_end());
    let before = lines.iter().take_while(is_frame).count();
    let after = lines[before..].iter().rev().take_while(is_frame).count();
    let start = (0..before).rfind(is_prompt).map_or(0, |last| last + 1);
    let mut end = (lines.len() - after..lines.len()).find(is_prompt).unwrap_or(lines.len());
    if lines.get(end).is_some_and(|prompt| AFTER_A_GAP.is_match(prompt)) {
        end = lines.len() - after;
    }
    lines[start..end].concat()
}

/// `text` without the lines of `input`, if they stand in it in their order.
pub fn without_echo(text: &str, input: &str) -> Option<String> {
    let mut typed = input.trim_end_matches('\n').lines().peekable();
    let mut printed = String::new();
    let (mut follows_echo, mut is_joined) = (false, false);
    for line in text.split_inclusive('\n') {
        let before = typed.peek().and_then(|typed| line.trim_end().strip_suffix(typed.trim_end()));
        // A program that asks for its input has printed the start of that line.
        let is_question =
            |text: &&str| text.ends_with(' ') && text.trim_end().ends_with([':', '?', '>']);
        let question = before.filter(|before| before.is_empty() || is_question(before));
        // If the input was pasted with no last line end, the output goes on in that line.
        let last = typed.peek().copied().filter(|_| follows_echo && typed.clone().nth(1).is_none());
        let joined = last.and_then(|last| line.strip_prefix(last));
        let joined = joined.filter(|rest| question.is_none() && !rest.starts_with(' '));
        printed += question.or(joined).unwrap_or(line);
        is_joined |= joined.is_some();
        follows_echo = typed.next_if(|_| question.or(joined).is_some()).is_some();
    }
    // The Enter that ends that line then shows below the output.
    if is_joined && printed.ends_with('\n') {
        printed.pop();
    }
    // The closing `0 0` is typed after the last answer, and is often not copied.
    let is_whole = typed.all(|line| line.trim() == "0 0");
    (is_whole && printed != text && !printed.trim().is_empty()).then_some(printed)
}

/// `text` with at least as many line ends at its end as `answer` has.
pub fn with_line_ends(text: &str, answer: &str) -> String {
    let count = |text: &str| text.len() - text.trim_end_matches('\n').len();
    text.to_owned() + &"\n".repeat(count(answer).saturating_sub(count(text)))
}

#[cfg(test)]
mod tests {
    use super::without_echo;

    const INPUT: &str = "1 2\n..\n0 0\n";

    #[test]
    fn the_last_typed_line_may_run_into_the_output() {
        let printed = without_echo("1 2\n..\n0 0Field #1:\n00\n\n", INPUT);
        assert_eq!(printed.as_deref(), Some("Field #1:\n00\n"));
    }

    #[test]
    fn a_row_that_starts_like_the_last_typed_line_stays() {
        for output in ["0 0 0\n", "Field #1:\n0 01\n"] {
            assert_eq!(without_echo(&format!("1 2\n..\n{output}"), INPUT).as_deref(), Some(output));
        }
    }
}
