// The job "Judge my solution".

import { button, byId, make, makeButton } from "./dom";
import type { Editor } from "./editor";
import { loadEditor } from "./editor-loader";
import { judge } from "./engine";
import { cannotRun } from "./errors";
import { failureOutcome, judgedOutcome, type Outcome } from "./outcome";
import { troubleView } from "./report";
import { type LanguageId, LANGUAGES } from "./runners/languages";
import {
  onOtherTab,
  recall,
  recallChoice,
  recallInTab,
  remember,
  rememberChoice,
  rememberInTab,
} from "./storage";
import type { Format, Judged } from "./types";

/** What a tab keeps of its last report, to show it again after a reload. */
interface Judgement {
  formatId: string;
  code: string;
  judged: Judged;
}

const choice = byId("language", HTMLSelectElement);
const frame = byId("editor", HTMLElement);
const progress = byId("progress", HTMLElement);
const bar = byId("download", HTMLProgressElement);
const result = byId("judge-report", HTMLElement);
const start = button("run", run);
const stop = button("stop", () => judging?.abort());

let format: Format;
let editor: Editor | undefined;
let opening: Promise<Editor> | undefined;
let judging: AbortController | undefined;

const language = (): LanguageId => (choice.value || "python") as LanguageId;
const storedCode = (): string | null => recall(`code.${language()}`);

choice.value = recallChoice("language") ?? "python";
rememberInTab("language", language());
choice.onchange = () => {
  rememberChoice("language", language());
  clear();
  if (!editor) return openJudge();
  // The code may have been pasted before its language was chosen.
  const left = editor.code;
  const code = storedCode() || left;
  editor.load(language(), code);
  onEdit(code);
  if (!left.trim() || code === left) return;
  const copy = (): void => {
    progress.textContent = "";
    editor?.replace(left);
  };
  progress.append(
    "This is what you had in this language. ",
    makeButton("Copy the code that was just shown", copy),
  );
};
onOtherTab(() => {
  const code = storedCode();
  if (code !== null) editor?.replace(code);
});

export function showJudge(chosen: Format): void {
  const last = JSON.parse(recallInTab("judgement") ?? "null") as Judgement | null;
  format = chosen;
  clear();
  // A newer release may fail to show the report. The student can then judge again.
  if (last?.formatId === chosen.id) restore(last).catch(() => undefined);
}

export function openJudge(): void {
  openEditor().catch((error) => frame.replaceChildren(troubleView(error, openJudge)));
}

function openEditor(): Promise<Editor> {
  return (opening ??= loadEditor().then(
    ({ Editor }) => {
      frame.replaceChildren();
      editor = new Editor(frame, onEdit);
      editor.load(language(), storedCode() ?? "");
      return editor;
    },
    (error: unknown) => {
      opening = undefined;
      throw error;
    },
  ));
}

function onEdit(code: string): void {
  // Storing another tab's change again would undo the keys that it has taken since.
  if (code !== storedCode()) remember({ [`code.${language()}`]: code });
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
  rememberInTab("judgement", null);
  progress.textContent = "";
  result.className = "";
  result.replaceChildren(
    make("p", "hint", "The verdict will show here, with the smallest field for each fault."),
  );
}

async function restore(judgement: Judgement): Promise<void> {
  const thisJudging = (judging = new AbortController());
  const [outcome] = await Promise.all([outcomeOf(judgement), openEditor()]);
  if (judging === thisJudging) show(outcome, judgement.code);
}

function outcomeOf(judgement: Judgement): Promise<Outcome> {
  rememberInTab("judgement", JSON.stringify(judgement));
  return judgedOutcome(judgement.judged, LANGUAGES[language()].file, format.source, format.label);
}

function show(outcome: Outcome, judgedCode: string): void {
  progress.textContent = outcome.status;
  result.replaceChildren(...outcome.views);
  if (editor?.code === judgedCode) editor.mark(outcome.marks);
  else if (editor) outdate();
}

async function run(): Promise<void> {
  clear();
  const thisJudging = (judging = new AbortController());
  start.disabled = true;
  stop.hidden = false;
  stop.focus({ preventScroll: true });
  result.replaceChildren();
  progress.textContent = "Starting…";
  stop.scrollIntoView({ block: "nearest" });

  let code = "";
  const stopped = new Promise<undefined>((resolve) =>
    thisJudging.signal.addEventListener("abort", () => resolve(undefined)),
  );
  const judged = openEditor()
    .then((opened) => {
      opened.mark([]);
      return judgeCode((code = opened.code), thisJudging.signal);
    })
    .catch((error) => failureOutcome(error, LANGUAGES[language()].file));
  const outcome = await Promise.race([stopped, judged]);
  // After one download has failed, another may still report its progress.
  thisJudging.abort();

  const hadFocus = document.activeElement === stop;
  start.disabled = false;
  stop.hidden = true;
  bar.hidden = true;
  if (hadFocus) start.focus({ preventScroll: true });
  if (judging !== thisJudging) return;
  if (!outcome) return void (progress.textContent = "Stopped.");
  show(outcome, code);
  // On a phone, the report lies below the editor.
  if (editor?.code === code) outcome.views[0]?.scrollIntoView({ block: "nearest" });
}

async function judgeCode(code: string, signal: AbortSignal): Promise<Outcome> {
  if (code.trim() === "")
    return { status: "There is no program yet. Paste yours first.", views: [], marks: [] };
  const { file, tool, prepare } = LANGUAGES[language()];
  const { id: formatId, source } = format;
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
    say(`Judging: run ${runs}…`);
    const done = await runnable.run(step.wanted);
    signal.throwIfAborted();
    step = await judge.ask("record", done);
  }
  if ("noVerdict" in step) throw cannotRun(step.noVerdict);
  signal.throwIfAborted();
  return outcomeOf({ formatId, code, judged: step.judged });
}
