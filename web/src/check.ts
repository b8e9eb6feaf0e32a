// The job "Check my output".

import { sourceOf } from "./content";
import { button, byId, copyButton, make, saveAs, turns } from "./dom";
import { Draft } from "./draft";
import { judge } from "./engine";
import { failureView } from "./refusal";
import { banner, detailsView, verdictView } from "./report";

export const draft = new Draft({
  job: "check",
  noun: "input and output",
  boxes: ["check-input", "check-output"],
  initial: (format) => ({
    "check-input": { text: format.checkInput },
    "check-output": { text: "" },
  }),
  onChange: update,
});
const result = byId("check-report", HTMLElement);
const nextTurn = turns();

const inputFile = (): Blob =>
  new Blob([sourceOf(draft.texts["check-input"])], { type: "text/plain" });

copyButton("copy-input", () => Promise.resolve(inputFile()));
button("save-input", () => saveAs("input.txt", inputFile()));
button("reset-input", () => draft.edit("check-input", { text: draft.format.checkInput }));

async function update(isNewText: boolean): Promise<void> {
  const isLatest = nextTurn();
  // Of a burst of keys, only the last is checked.
  await new Promise((resolve) => setTimeout(resolve, 50));
  if (!isLatest()) return;
  // The first check has to load the judge, and no old verdict may stand meanwhile.
  const slow = setTimeout(
    () => isLatest() && result.replaceChildren(make("p", "hint", "Checking…")),
    200,
  );
  const views = await examine().catch((error: unknown) => [
    failureView(error, draft, "check-input"),
  ]);
  clearTimeout(slow);
  if (!isLatest()) return;
  result.replaceChildren(...views);
  // On a phone, it lies below the screen. It must not pull the page from under the keys.
  if (isNewText) result.querySelector(".verdict, .problem")?.scrollIntoView({ block: "nearest" });
}

async function examine(): Promise<HTMLElement[]> {
  const input = sourceOf(draft.texts["check-input"]);
  const output = sourceOf(draft.texts["check-output"]);
  if (output === "") {
    return [make("p", "hint", "What is right or wrong with your output will show here.")];
  }
  const { source } = draft.format;
  const { report, isEndUnknown, doubt } = await judge.ask("check", input, output, source);
  const details = await detailsView(report, source);
  if (doubt) {
    const summary = make("summary", "", "If the program has printed just this, for this input");
    return [
      banner("doubt", "No verdict", make("p", "", doubt)),
      make("details", "", summary, ...details),
    ];
  }
  if (isEndUnknown) {
    const reason =
      "Copying may drop line ends at the end, so a paste cannot show an empty line too many " +
      "there, or a line end too few. Open the output as a file to have that checked too.";
    return [
      banner("end-unknown", "Right, as far as a paste can show", make("p", "", reason)),
      ...details,
    ];
  }
  return [verdictView(report), ...details];
}
