// The job "Get the answer".

import { playableBoard } from "./board";
import { isShown, LONGEST_SHOWN, sourceOf } from "./content";
import { button, byId, copyButton, make, saveAs, turns } from "./dom";
import { Draft } from "./draft";
import { answers } from "./engine";
import { failureView } from "./refusal";
import type { Board } from "./types";

const MOST_BOARDS = 12;
const INVITATION = "Click a square, or use the arrow keys and Space, to lay or remove a mine.";

export const draft = new Draft({
  job: "answer",
  noun: "input",
  boxes: ["input"],
  initial: (format) => ({ input: { text: format.sample } }),
  onChange: update,
});
const output = byId("output", HTMLTextAreaElement);
const problem = byId("input-problem", HTMLElement);
const pointed = byId("pointed", HTMLElement);
const boards = byId("boards", HTMLElement);
const nextTurn = turns();

let answer = new Blob();
let edits = Promise.resolve();

const picture = async (): Promise<Blob> =>
  new Blob([await answers.ask("picture", draft.texts.input.text, draft.format.source)], {
    type: "image/svg+xml",
  });
const answerButtons = [
  copyButton("copy-answer", () => Promise.resolve(answer)),
  button("save-answer", () => saveAs("answer.txt", answer)),
];
const pictureButtons = [
  copyButton("copy-picture", png, "image/png"),
  button("save-picture", async () => saveAs("board.svg", await picture())),
];

button("sample", () => draft.edit("input", { text: draft.format.sample }));

async function update(isNewText: boolean): Promise<void> {
  const isLatest = nextTurn();
  const [{ input }, format] = [draft.texts, draft.format.source];
  if (!isShown(input)) problem.replaceChildren(make("p", "hint", "Working…"));
  try {
    const { text, skippedTitles, ignoredLine } = await answers.ask(
      "answer",
      sourceOf(input),
      format,
    );
    const fields = isShown(input)
      ? await answers.ask("boards", input.text, format, 0, MOST_BOARDS + 1, [0, 0])
      : [];
    const shownBytes = isShown(input) ? 2 * LONGEST_SHOWN : 20_000;
    const start = await text.slice(0, shownBytes).text();
    if (!isLatest()) return;
    const notes = [
      skippedTitles > 0 && "The lines above the first field were skipped as a title.",
      ignoredLine !== undefined &&
        `The input ends at '0 0', so it was not read from line ${ignoredLine} on.`,
      text.size > shownBytes &&
        `This is the start of the answer. Download has all ${text.size.toLocaleString("en")} bytes.`,
      fields.length > MOST_BOARDS && `The first ${MOST_BOARDS} fields are drawn.`,
    ];
    answer = text;
    show(
      start,
      fields,
      ...notes.filter((words) => words !== false).map((words) => make("p", "hint", words)),
    );
  } catch (error) {
    if (!isLatest()) return;
    show(null, [], failureView(error, draft, "input"));
    // On a phone, it may lie below the screen. It must not pull the page from under the keys.
    if (isNewText) problem.scrollIntoView({ block: "nearest" });
  }
}

function show(text: string | null, fields: Board[], ...remarks: HTMLElement[]): void {
  output.value = text ?? "";
  byId("input", HTMLElement).ariaInvalid = String(text === null);
  problem.replaceChildren(...remarks);
  answerButtons.forEach((element) => (element.disabled = text === null));
  pictureButtons.forEach((element) => (element.disabled = fields.length === 0));
  drawBoards(fields.slice(0, MOST_BOARDS));
}

/** The focus and the scrolling stay where they are, so that the next click hits the same square. */
function drawBoards(fields: Board[]): void {
  const cells = (): HTMLElement[] => [...boards.querySelectorAll("td")];
  const focused = cells().findIndex((cell) => cell === document.activeElement);
  const scrolls = [...boards.children].map((figure) => figure.scrollLeft);
  const describe = (sentence: string): void =>
    void (pointed.textContent =
      sentence || (fields.length > 0 ? INVITATION : "No field is drawn."));
  const view = (board: Board, index: number): HTMLElement =>
    playableBoard(board, `Field ${index + 1}`, {
      toggle: (row, column) => toggle(index, row, column),
      describe,
    });
  boards.replaceChildren(...fields.map(view));
  [...boards.children].forEach((figure, at) => (figure.scrollLeft = scrolls[at] ?? 0));
  describe("");
  cells()[focused]?.focus({ preventScroll: true });
}

/** Each click builds on the text that the one before has made. */
function toggle(field: number, row: number, column: number): void {
  const change = async (): Promise<void> => {
    const { input } = draft.texts;
    const text = await answers.ask("toggle", input.text, draft.format.source, field, row, column);
    if (draft.texts.input === input) draft.edit("input", { text });
  };
  edits = edits
    .then(change)
    .catch((error) => problem.replaceChildren(failureView(error, draft, "input")));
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
