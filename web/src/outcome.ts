// What "Judge my solution" shows at the end: beside the editor, and in it.

import { byId, make, makeButton } from "./dom";
import type { Mark } from "./editor";
import { troubleOf } from "./errors";
import { banner, detailsView, textView, troubleView, verdictView } from "./report";
import { OtherLanguage } from "./runners/other-language";
import { lineIn } from "./runners/reasons";
import type { Judged } from "./types";

export interface Outcome {
  status: string;
  views: HTMLElement[];
  marks: Mark[];
}

const WHAT_TO_DO =
  "Run it on your own computer and use Check my output, or judge it with the minehint command.";

const UNCHECKED =
  "Your program ran in a browser, on minehint's own fields. The page cannot check how much time " +
  "and memory it needs at a judge";
const UNCHECKED_IN_C =
  ", or whether the judge's compiler takes it. It also misses some indices outside an array, " +
  "above all those through a pointer or in a function such as scanf. And a pointer, a long " +
  "and a size_t have 4 bytes here, where a judge has 8";

export async function judgedOutcome(
  { report, warnings, doubt }: Judged,
  file: string,
  format: string,
  label: string,
): Promise<Outcome> {
  const faults = report.findings.flatMap(({ stderr, source_line: line }): Mark[] => {
    if (line === null) return [];
    const text = report.verdict === "compile-error" ? "The first error is here." : "It stops here.";
    return [
      ...compileErrors(stderr, file),
      { kind: "fault", line, text: /^\w*Error: .*/m.exec(stderr)?.[0] ?? text },
    ];
  });
  return {
    status: `Judged as ${label}, in ${report.runs} ${report.runs === 1 ? "run" : "runs"}.`,
    views: [
      doubt ? banner("doubt", "No verdict", make("p", "", doubt)) : verdictView(report),
      ...(!doubt && report.verdict === "accepted" ? [uncheckedView(file)] : []),
      ...warnings.map(({ line, text }) =>
        make("p", "hint", `Note: The compiler warns of line ${line}: ${text}.`),
      ),
      ...(await detailsView(report, format)),
    ],
    marks: [...faults, ...warnings.map((warning): Mark => ({ ...warning, kind: "warning" }))],
  };
}

function uncheckedView(file: string): HTMLElement {
  return make("p", "hint", UNCHECKED, /\.c(pp)?$/.test(file) && UNCHECKED_IN_C, ".");
}

export function failureOutcome(error: unknown, file: string): Outcome {
  if (error instanceof OtherLanguage) return otherLanguageOutcome(error);
  const trouble = troubleOf(error);
  if (trouble.kind !== "cannot-run") return { status: "", views: [troubleView(error)], marks: [] };
  const { reason, messages } = trouble;
  const line = lineIn(reason);
  const words = [make("p", "", reason), make("p", "", WHAT_TO_DO)];
  return {
    status: "",
    views: [
      banner("cannot-run", "No verdict: this page cannot run that", ...words),
      ...(messages ? [textView("The compiler's messages", messages)] : []),
    ],
    marks: [
      ...compileErrors(messages ?? "", file),
      ...(line ? [{ kind: "warning", line, text: "The page cannot run this." } as const] : []),
    ],
  };
}

function otherLanguageOutcome({ chosen, likely, messages }: OtherLanguage): Outcome {
  const menu = byId("language", HTMLSelectElement);
  const isOnMenu = [...menu.options].some(({ text }) => text === likely);
  const advice = isOnMenu
    ? [
        `Choose ${likely}, and judge again. `,
        makeButton("Go to the Language menu", () => menu.focus()),
      ]
    : [`The page does not have ${likely}. ${WHAT_TO_DO}`];
  const words = [
    make("p", "", `The Language menu says ${chosen}, and the program cannot be built as that.`),
    make("p", "", ...advice),
  ];
  return {
    status: "",
    views: [
      banner("other-language", `No verdict: this looks like ${likely}`, ...words),
      textView("Error messages", messages),
    ],
    marks: [],
  };
}

function compileErrors(messages: string, file: string): Mark[] {
  const errors = [...messages.matchAll(/^(.+?):(\d+):\d+: (?:fatal )?error: (.+)/gm)];
  return errors
    .filter(([, name]) => name === file)
    .map(([, , line, text = ""]) => ({ kind: "fault", line: Number(line), text }));
}
