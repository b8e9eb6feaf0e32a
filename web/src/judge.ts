// The job "Judge my solution".

import { button, byId, make } from "./dom";
import type { Editor } from "./editor";
import { judge } from "./engine";
import { cannotRun, notLoaded } from "./errors";
import { failureOutcome, judgedOutcome, type Outcome } from "./outcome";
import { START_SECONDS } from "./remote";
import { troubleView } from "./report";
import { type LanguageId, LANGUAGES } from "./runners/languages";
import { Kept, recall, remember } from "./storage";
import type { Format } from "./types";

const choice = byId("language", HTMLSelectElement);
const progress = byId("progress", HTMLElement);
const bar = byId("download", HTMLProgressElement);
const result = byId("judge-report", HTMLElement);
const start = button("run", run);
const stop = button("stop", () => judging?.abort());
const kept = new Kept((code) => void editor?.then((opened) => opened.replace(code)));

let format: Format;
let editor: Promise<Editor> | undefined;
let judging: AbortController | undefined;

const language = (): LanguageId => (choice.value || "python") as LanguageId;

choice.value = recall("language") ?? "python";
choice.onchange = async () => {
  remember("language", language());
  clear();
  const opened = await openEditor();
  // The code may have been pasted before its language was chosen.
  const code = kept.open(`code.${language()}`) || opened.code;
  if (opened.code.trim() && code !== opened.code) {
    progress.textContent =
      "This is what you had in this language. The other code is kept under its own.";
  }
  opened.load(language(), code);
  kept.save(code);
};

export function showJudge(chosen: Format): void {
  format = chosen;
  clear();
}

export function openJudge(): void {
  openEditor().catch((error) => byId("editor", HTMLElement).replaceChildren(troubleView(error)));
}

function openEditor(): Promise<Editor> {
  const loaded = (): Promise<typeof import("./editor")> =>
    new Promise((resolve, reject) => {
      const fail = (why: string): void => reject(notLoaded("for the editor", why));
      setTimeout(fail, 1000 * START_SECONDS, "it takes too long");
      import("./editor").then(resolve, () => fail("the connection failed, or the host lacks it"));
    });
  return (editor ??= loaded().then(({ Editor }) => {
    const opened = new Editor(byId("editor", HTMLElement), onEdit);
    opened.load(language(), kept.open(`code.${language()}`) ?? "");
    return opened;
  }));
}

function onEdit(code: string): void {
  kept.save(code);
  if (result.querySelector(".verdict")) outdate();
}

/** The findings stay, since they are what the student is working from. */
function outdate(): void {
  result.querySelector(".verdict")?.remove();
  result.classList.add("outdated");
  progress.textContent = "The code has changed since it was judged. Judge it again.";
}

function clear(): void {
  judging?.abort();
  judging = undefined;
  progress.textContent = "";
  result.className = "";
  result.replaceChildren(
    make("p", "hint", "The verdict will show here, with the smallest field for each fault."),
  );
}

async function run(): Promise<void> {
  const thisJudging = (judging = new AbortController());
  start.disabled = true;
  stop.disabled = false;
  stop.focus();
  result.className = "";
  result.replaceChildren();
  progress.textContent = "Starting…";
  progress.scrollIntoView({ block: "nearest" });

  const opened = await openEditor().catch(() => undefined);
  const code = opened?.code ?? "";
  opened?.mark([]);
  const stopped = new Promise<undefined>((resolve) =>
    thisJudging.signal.addEventListener("abort", () => resolve(undefined)),
  );
  const judged = judgeCode(code, thisJudging.signal).catch((error) =>
    failureOutcome(error, LANGUAGES[language()].file),
  );
  const outcome = await Promise.race([stopped, judged]);
  // After one download has failed, another may still report its progress.
  thisJudging.abort();

  const hadFocus = document.activeElement === stop;
  start.disabled = false;
  stop.disabled = true;
  bar.hidden = true;
  if (hadFocus) start.focus({ preventScroll: true });
  if (judging !== thisJudging) return;
  progress.textContent = outcome?.status ?? "Stopped.";
  result.replaceChildren(...(outcome?.views ?? []));
  if (opened?.code !== code) {
    if (outcome) outdate();
    return;
  }
  opened.mark(outcome?.marks ?? []);
  // On a phone, the report lies below the editor.
  outcome?.views[0]?.scrollIntoView({ block: "nearest" });
}

async function judgeCode(code: string, signal: AbortSignal): Promise<Outcome> {
  await openEditor();
  if (code.trim() === "")
    return { status: "There is no program yet. Paste yours first.", views: [], marks: [] };
  const { file, tool, prepare } = LANGUAGES[language()];
  const { source, label } = format;
  const say = (text: string, share?: number): void => {
    if (signal.aborted) return;
    progress.textContent = text;
    Object.assign(bar, { hidden: share === undefined, value: share ?? 0 });
  };
  const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
  const program = { file, code };
  const runnable = await prepare({
    program,
    signal,
    onDownload: (done, total) =>
      done < total
        ? say(
            `Downloading ${tool}, only this once: ${megabytes(done)} of ${megabytes(total)} MB…`,
            done / total,
          )
        : say(`Starting ${tool}…`),
    onBuild: () => say("Compiling…"),
  });

  signal.throwIfAborted();
  let step = await judge.ask("start", source, program, runnable.compilerMessages);
  for (let runs = 1; "wanted" in step; runs++) {
    const done = await runnable.run(step.wanted);
    signal.throwIfAborted();
    say(`Judging: run ${runs}…`);
    step = await judge.ask("record", done);
  }
  if ("noVerdict" in step) throw cannotRun(step.noVerdict);
  return judgedOutcome(step.judged, file, source, label);
}
