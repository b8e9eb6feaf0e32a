// The job "Check my output".

import { button, byId, copyButton, make, recall, remember, turns } from "./dom";
import { ask } from "./engine";
import { refusalView, reportView } from "./report";
import type { FormatInfo } from "./types";

const input = byId("check-input", HTMLTextAreaElement);
const output = byId("check-output", HTMLTextAreaElement);
const result = byId("check-report", HTMLElement);
const nextTurn = turns();

let format: FormatInfo;

copyButton("copy-input", () => Promise.resolve(new Blob([input.value], { type: "text/plain" })));
button("reset-input", () => {
  input.value = format.telling;
  return update();
});
input.oninput = output.oninput = () => void update();

export function showCheck(chosen: FormatInfo): void {
  format = chosen;
  input.value = recall(`check-input.${format.name}`) ?? format.telling;
  output.value = recall(`check-output.${format.name}`) ?? "";
  void update();
}

async function update(): Promise<void> {
  const isLatest = nextTurn();
  remember(`check-input.${format.name}`, input.value);
  remember(`check-output.${format.name}`, output.value);
  const views = await examine().catch((error: unknown) => [refusalView(error, input)]);
  if (isLatest()) result.replaceChildren(...views);
}

async function examine(): Promise<HTMLElement[]> {
  if (output.value === "")
    return [make("p", "hint", "What is right or wrong with your output will show here.")];
  // Copying from a console nearly always loses the last line end, so that is not held against it.
  const isCut = !output.value.endsWith("\n");
  const report = await ask(
    "check",
    input.value,
    isCut ? `${output.value}\n` : output.value,
    format.name,
  );
  if (isCut)
    report.notes.push(
      "The pasted text has no line end after its last line. Check that your program prints one.",
    );
  if (report.verdict === "accepted")
    report.notes.push("This says nothing of larger fields than these.");
  return reportView(report, format.name);
}
