// The Format menu: the built-in formats, and a course's own from the host, a file or a link.

import { button, byId, copyButton, make, makeButton } from "./dom";
import { downloadIfThere } from "./download";
import { answers } from "./engine";
import { troubleOf } from "./errors";
import {
  recall,
  recallChoice,
  recallInTab,
  remember,
  rememberChoice,
  rememberInTab,
} from "./storage";
import {
  type FormatFile,
  type Origin,
  recallFormatFiles,
  rememberFormatFile,
} from "./stored-formats";
import { hasTexts } from "./stored-texts";
import type { Description, Format } from "./types";

const COURSE_FILE = "course.toml";

/** The library refuses a file of this size in any encoding, so no more has to be read. */
const TOO_LARGE = 256 * 1024;

const menu = byId("format", HTMLSelectElement);
const usedBefore = Object.assign(make("optgroup", ""), { label: "Used before" });
const problem = byId("format-problem", HTMLElement);
const warning = byId("format-warning", HTMLElement);
const chooser = byId("format-file", HTMLInputElement);
const formats = new Map<string, Format>();

let chosen: Format | undefined;
let onChoice: (format: Format, previous: Format | undefined) => void;

/** `listener` gets the first format before this returns. */
export async function openFormats(listener: typeof onChoice): Promise<void> {
  onChoice = listener;
  const courseFile = downloadCourse();
  for (const id of await answers.ask("builtInFormats")) {
    const description = await answers.ask("describe", id);
    list({ id, name: description.title ?? id, source: id }, description);
  }
  const course = await addFile("course", COURSE_FILE, await courseFile);
  const opened = await addFile("file", recall("format-file-name") ?? "", recall("format-file"));
  const linked = await addLinked();
  const lastId = recallChoice("format") ?? "";
  for (const file of recallFormatFiles()) {
    if (formats.has(file.id) || !(hasTexts(file.id) || file.id === lastId)) continue;
    await answers.ask("describe", file.source).then(
      (description) => list(file, description, usedBefore),
      (error: unknown) => complain(file.name, error),
    );
  }

  // A reload keeps the tab's format, unless the teacher has changed the course's since.
  const isCourseNew = course && course.id !== recallInTab("course") && lastId !== opened?.id;
  if (course) rememberInTab("course", course.id);
  chosen = formats.get(lastId);
  choose(linked ?? (isCourseNew ? course : chosen) ?? course ?? formats.get("uva"));

  menu.onchange = () => chooseFormat(menu.value);
  onhashchange = async () => {
    problem.replaceChildren();
    choose((await addLinked()) ?? chosen);
  };
  button("open-format", () => chooser.click());
  chooser.onchange = openChosenFile;
  copyButton("copy-link", () => {
    const hash = new URLSearchParams({ format: chosen?.source ?? "" });
    const link = new URL(`#${hash}`, location.href);
    return Promise.resolve(new Blob([link.href], { type: "text/plain" }));
  });
}

export function chooseFormat(id: string): void {
  problem.replaceChildren();
  choose(formats.get(id));
}

export function labelOf(id: string): string {
  return formats.get(id)?.label ?? id;
}

function choose(format: Format | undefined): void {
  if (!format) return;
  const previous = chosen;
  chosen = format;
  menu.value = format.id;
  warning.textContent = format.warning && `Warning: ${format.warning}.`;
  onChoice(format, previous);
  rememberChoice("format", format.id);
  // A link to another format would undo this choice at the next reload.
  if (linkedSource() !== format.source) {
    history.replaceState(history.state, "", location.pathname + location.search);
  }
}

function downloadCourse(): Promise<Blob | null> {
  return downloadIfThere(COURSE_FILE, { cache: "no-cache" }).catch((error: unknown) => {
    const advice = "If your course has a format of its own, the one that is chosen may not be it.";
    const tryAgain = makeButton("Try again", () => location.reload());
    complain(COURSE_FILE, error, make("p", "", advice), tryAgain);
    return null;
  });
}

async function openChosenFile(): Promise<void> {
  const file = chooser.files?.[0];
  if (!file) return;
  problem.replaceChildren();
  const format = await addFile("file", file.name, file);
  chooser.value = "";
  if (!format) return;
  remember({ "format-file": format.source, "format-file-name": file.name });
  choose(format);
}

function linkedSource(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("format");
}

async function addLinked(): Promise<Format | undefined> {
  const source = linkedSource();
  const known = [...formats.values()].find((format) => format.source === source);
  return known ?? addFile("link", "The link's format", source);
}

/** Gives the format if `content` is one, and says what is wrong if it is not. */
async function addFile(
  origin: Origin,
  name: string,
  content: Blob | string | null,
): Promise<Format | undefined> {
  if (content === null) return undefined;
  try {
    const source =
      typeof content === "string"
        ? content
        : await answers.ask("formatText", content.slice(0, TOO_LARGE));
    const description = await answers.ask("describe", source);
    return list(rememberFormatFile(origin, name, source), description);
  } catch (error) {
    complain(name, error);
    return undefined;
  }
}

function list(
  { id, name, source }: FormatFile,
  description: Description,
  group: HTMLElement = menu,
): Format {
  const known = formats.get(id);
  if (known?.source === source) return known;
  const label = unusedLabel(name);
  const format = { ...description, id, label, source };
  formats.set(id, format);
  // A link may just have claimed the slot that was listed as an old one.
  [...menu.options].find(({ value }) => value === id)?.remove();
  group.append(new Option(label, id));
  if (usedBefore.children.length > 0) menu.append(usedBefore);
  return format;
}

function unusedLabel(name: string): string {
  const labels = [...formats.values()].map(({ label }) => label);
  let label = name;
  for (let number = 2; labels.includes(label); number++) label = `${name} (${number})`;
  return label;
}

function complain(name: string, error: unknown, ...more: Node[]): void {
  const trouble = troubleOf(error);
  const text =
    trouble.kind === "refused"
      ? `The page cannot use ${name}: ${trouble.refusal.message}.`
      : trouble.reason;
  problem.append(make("p", "", text), ...more);
}
