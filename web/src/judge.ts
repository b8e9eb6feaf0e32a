// The job "Judge my solution".

import { button, byId, make, recall, remember } from "./dom";
import type { Editor } from "./editor";
import { ask } from "./engine";
import { reportView } from "./report";
import { type Language, Runner } from "./runners/runner";
import type { FormatInfo } from "./types";

const choice = byId("language", HTMLSelectElement);
const progress = byId("progress", HTMLElement);
const result = byId("judge-report", HTMLElement);
const start = button("run", judge);
const stop = button("stop", () => judging?.abort());
const runners = { python: new Runner("python"), javascript: new Runner("javascript") };

let format: FormatInfo;
let editor: Promise<Editor> | undefined;
let judging: AbortController | undefined;

const language = (): Language => (choice.value === "javascript" ? "javascript" : "python");

choice.value = recall("language") ?? "python";
choice.onchange = async () => {
  remember("language", language());
  clear();
  (await openEditor()).load(language(), recall(`code.${language()}`) ?? "");
};

export function showJudge(chosen: FormatInfo): void {
  format = chosen;
  clear();
}

export function openEditor(): Promise<Editor> {
  return (editor ??= import("./editor").then(({ Editor }) => {
    const opened = new Editor(byId("editor", HTMLElement), (code) =>
      remember(`code.${language()}`, code),
    );
    opened.load(language(), recall(`code.${language()}`) ?? "");
    return opened;
  }));
}

function clear(): void {
  judging?.abort();
  progress.textContent = "";
  result.replaceChildren(
    make("p", "hint", "The verdict will show here, with the smallest field for each fault."),
  );
}

async function judge(): Promise<void> {
  const { signal } = (judging = new AbortController());
  const [runner, name] = [runners[language()], format.name];
  [start.disabled, stop.disabled] = [true, false];
  stop.focus();
  result.replaceChildren();
  try {
    const opened = await openEditor();
    const { code } = opened;
    opened.mark(null);
    progress.textContent =
      language() === "python"
        ? "Starting Python, which takes a moment the first time…"
        : "Starting…";
    let step = await ask("startJudging", name);
    for (let runs = 1; "input" in step; runs++) {
      step = await ask("record", await runner.run(code, step, signal));
      progress.textContent = `Judging: ${runs} ${runs === 1 ? "run" : "runs"} so far…`;
    }
    signal.throwIfAborted();
    result.replaceChildren(...(await reportView(step, name)));
    progress.textContent = `Judged as ${name}, in ${step.runs} runs.`;
    if (opened.code === code)
      opened.mark(step.findings.find((finding) => finding.source_line)?.source_line ?? null);
  } catch (error) {
    progress.textContent = signal.aborted
      ? "Stopped."
      : `The program could not be run: ${String(error)}`;
  } finally {
    const hadFocus = document.activeElement === stop;
    [start.disabled, stop.disabled] = [false, true];
    if (hadFocus) start.focus();
  }
}
