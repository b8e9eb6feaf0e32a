// The job "Get the answer".

import { playableBoard } from "./board";
import { button, byId, copyButton, download, make, recall, remember, turns } from "./dom";
import { ask } from "./engine";
import { refusalView } from "./report";
import type { Board, FormatInfo } from "./types";

/** A text area is slow with more than this, so a longer input stays out of it. */
const LONGEST_SHOWN = 200_000;
const MOST_BOARDS = 12;
const INVITATION = "Click a square, or use the arrow keys and Space, to lay or remove a mine.";

const input = byId("input", HTMLTextAreaElement);
const output = byId("output", HTMLTextAreaElement);
const problem = byId("input-problem", HTMLElement);
const pointed = byId("pointed", HTMLElement);
const boards = byId("boards", HTMLElement);
const file = byId("file", HTMLInputElement);
const nextTurn = turns();

let format: FormatInfo;
let answer = new Blob();
let edits = Promise.resolve();

const picture = async (): Promise<Blob> =>
  new Blob([await ask("picture", input.value, format.name)], { type: "image/svg+xml" });
const answerButtons = [
  copyButton("copy-answer", () => Promise.resolve(answer)),
  button("save-answer", () => download("answer.txt", answer)),
];
const pictureButtons = [
  copyButton("copy-picture", png, "image/png"),
  button("save-picture", async () => download("board.svg", await picture())),
];

button("open", () => file.click());
button("sample", () => setText(format.sample));
input.oninput = () => void setText(input.value);
input.onpaste = (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (text.length <= LONGEST_SHOWN) return;
  event.preventDefault();
  void open(new File([text], "The pasted text"));
};
file.onchange = () => {
  if (file.files?.[0]) void open(file.files[0]);
  file.value = "";
};

export function showAnswer(chosen: FormatInfo): void {
  format = chosen;
  void setText(recall(`input.${format.name}`) ?? format.sample);
}

function setText(text: string): Promise<void> {
  if (input.value !== text) input.value = text;
  input.placeholder = "";
  remember(`input.${format.name}`, text);
  return update(text);
}

async function open(source: File): Promise<void> {
  // Only the library reads UTF-16, so such a file is passed on as bytes, as a large one is.
  const text = source.size <= LONGEST_SHOWN ? await source.text() : "\0";
  if (!text.includes("\0")) return setText(text);
  Object.assign(input, {
    value: "",
    placeholder: `${source.name}\n${source.size.toLocaleString("en")} bytes`,
  });
  problem.replaceChildren(make("p", "hint", "Working…"));
  return update(source);
}

async function update(source: string | File): Promise<void> {
  const isLatest = nextTurn();
  const isTyped = typeof source === "string";
  try {
    const { text, skippedTitles, ignoredLine } = await ask("answer", source, format.name);
    const fields = isTyped
      ? await ask("boards", source, format.name, 0, MOST_BOARDS + 1, 0, 0)
      : [];
    const start = await text.slice(0, isTyped ? 2 * LONGEST_SHOWN : 20_000).text();
    if (!isLatest()) return;
    const notes = [
      skippedTitles > 0 && "The lines above the first field were skipped as a title.",
      ignoredLine !== undefined &&
        `More fields follow '0 0', from line ${ignoredLine} on; they were not read.`,
      start.length < text.size &&
        `This is the start of the answer. Download has all ${text.size.toLocaleString("en")} bytes.`,
      fields.length > MOST_BOARDS && `The first ${MOST_BOARDS} fields are drawn.`,
    ];
    answer = text;
    show(
      start,
      fields,
      ...notes.filter((note) => note !== false).map((note) => make("p", "hint", note)),
    );
  } catch (error) {
    if (isLatest()) show(null, [], refusalView(error, isTyped ? input : null));
  }
}

function show(text: string | null, fields: Board[], ...remarks: HTMLElement[]): void {
  output.value = text ?? "";
  input.ariaInvalid = String(text === null);
  problem.replaceChildren(...remarks);
  answerButtons.forEach((element) => (element.disabled = text === null));
  pictureButtons.forEach((element) => (element.disabled = fields.length === 0));

  const cells = (): HTMLElement[] => [...boards.querySelectorAll("td")];
  const focused = cells().findIndex((cell) => cell === document.activeElement);
  const describe = (sentence: string): void =>
    void (pointed.textContent = sentence || (fields.length > 0 ? INVITATION : ""));
  const view = (board: Board, index: number): HTMLElement => {
    // Each click builds on the text that the one before has made.
    const toggle = (row: number, column: number): void => {
      edits = edits
        .then(async () =>
          setText(await ask("toggle", input.value, format.name, index, row, column)),
        )
        .catch(() => undefined);
    };
    return playableBoard(board, `Field ${index + 1}`, { toggle, describe });
  };
  boards.replaceChildren(...fields.slice(0, MOST_BOARDS).map(view));
  describe("");
  cells()[focused]?.focus();
}

/** Slides and documents take a pasted picture only as pixels. */
async function png(): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await (await picture()).text())}`;
  await image.decode();
  const scale = Math.min(2, 4096 / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
