// Reports and failures, as elements.

import { markedBoard } from "./board";
import { byId, make, makeButton } from "./dom";
import { answers } from "./engine";
import { troubleOf } from "./errors";
import type { Finding, Report } from "./types";

const LONGEST_TEXT = 3000;

/** A full stop in a quotation from the output does not end it. */
const FIRST_SENTENCE = /^(?:\B'.*?'\B|.)*?(?:\.(?= [A-Z])|$)/s;

const VERDICTS: Record<string, string> = {
  accepted: "Accepted",
  "presentation-error": "Presentation error: only white space differs",
  "wrong-answer": "Wrong answer",
  "runtime-error": "Runtime error",
  "time-limit": "Time limit exceeded",
  "output-limit": "Output limit exceeded",
  "memory-limit": "Memory limit exceeded",
  "compile-error": "Compile error",
};

/** `id` is a verdict's, or says why there is none. */
export function banner(id: string, text: string, ...more: (Node | false)[]): HTMLElement {
  const kind = id === "accepted" ? "good" : id in VERDICTS ? "bad" : "open";
  const mark = { good: "✓", bad: "✗", open: "?" }[kind];
  const view = make("div", `verdict ${kind}`, make("h2", "", `${mark} ${text}`), ...more);
  view.dataset.verdict = id;
  return view;
}

export function verdictView({ verdict }: Report): HTMLElement {
  return banner(verdict, VERDICTS[verdict] ?? verdict);
}

/** The notes and the findings. */
export async function detailsView(report: Report, format: string): Promise<HTMLElement[]> {
  const notes = report.notes.map((note) => make("p", "hint", `Note: ${note}`));
  // From `check`, a finding's input is only the field in which it shows.
  const findings = report.findings.map((finding, index) =>
    findingView(finding, index, format, report.seed === null),
  );
  return [...notes, ...(await Promise.all(findings))];
}

async function findingView(
  finding: Finding,
  index: number,
  format: string,
  isOneField: boolean,
): Promise<HTMLElement> {
  const number = finding.field ?? 1;
  const focus = [(finding.row ?? 1) - 1, (finding.column ?? 1) - 1] as const;
  const [board] = finding.input
    ? await answers.ask("boards", finding.input, format, isOneField ? 0 : number - 1, 1, focus)
    : [];
  const wrong = finding.field === null ? [] : finding.wrong_squares;
  const texts = [
    ["Input", finding.input],
    ["Right answer", finding.expected],
    ["Your output", finding.actual],
  ] as const;
  const heading = FIRST_SENTENCE.exec(finding.message)?.[0] ?? "";
  const place = finding.line === null ? "" : ` See line ${finding.line} of the output.`;
  const details = (finding.message.slice(heading.length) + place).trim();
  const view = make(
    "article",
    "finding",
    make("h3", "", `${index + 1}. ${heading}`),
    details !== "" && make("p", "", details),
    finding.fix !== null && make("p", "", make("strong", "", "Hint: "), finding.fix),
    finding.cause === "wrong-format" &&
      make(
        "p",
        "",
        "If the exercise is in that format, choose it and judge again. ",
        makeButton("Go to the Format menu", () => byId("format", HTMLElement).focus()),
      ),
    finding.picture.length > 0 && make("pre", "", finding.picture.join("\n")),
    board && markedBoard(board, `Field ${number}`, wrong),
    wrong.length > 0 &&
      make(
        "p",
        "hint",
        "In a framed square, what you printed is struck out beside what belongs there.",
      ),
    finding.input !== "" &&
      make("div", "example", ...texts.map(([name, text]) => textView(name, visible(text)))),
    finding.stderr !== "" && textView("Error messages", finding.stderr),
    finding.cause !== null &&
      make("p", "cause", "In the manual's list of causes: ", make("code", "", finding.cause)),
  );
  Object.assign(view.dataset, { cause: finding.cause ?? "", line: finding.source_line ?? "" });
  return view;
}

/** Shows what would not be seen: line ends, spaces before them, and control characters. */
function visible(text: string): string {
  return text
    .slice(0, LONGEST_TEXT + 1)
    .replace(/ +(?=\r?\n|$)/g, (spaces) => "·".repeat(spaces.length))
    .replace(
      /[^\P{Cc}\n]/gu,
      (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
    )
    .replaceAll("\n", "↵\n");
}

export function textView(name: string, text: string): HTMLElement {
  const block = make(
    "pre",
    "",
    text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text || " ",
  );
  block.tabIndex = 0;
  return make("figure", "", make("figcaption", "", name), block);
}

/** Says why the page has failed. Without `tryAgain`, the job has a button of its own for that. */
export function troubleView(error: unknown, tryAgain?: () => void): HTMLElement {
  const trouble = troubleOf(error);
  if (trouble.kind === "refused") return make("p", "problem", trouble.refusal.message);
  const advice = "That is no fault of yours. Try again, and if that fails, reload the page.";
  return make(
    "div",
    "problem",
    make("p", "", trouble.reason),
    make("p", "", advice),
    tryAgain && makeButton("Try again", tryAgain),
  );
}
