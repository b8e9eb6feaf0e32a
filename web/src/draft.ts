// The texts of one job. Each format has its own, and they are stored, undone and copied together.

import type { Content } from "./content";
import { button, byId, makeButton } from "./dom";
import { onOtherTab } from "./storage";
import { areStoredAlike, type BoxId, recallTexts, rememberTexts, type Texts } from "./stored-texts";
import { TextBox } from "./text-box";
import type { Format } from "./types";
import { type Direction, onUndo, Steps } from "./undo";

/** Keys that follow each other as quickly as this are undone together. */
const PAUSE_MILLISECONDS = 700;

interface Options<Box extends BoxId> {
  /** The page has the section `job`, and in it `job-undo` and `job-note`. */
  job: string;
  /** What the user calls the texts. */
  noun: string;
  boxes: Box[];
  /** What the boxes hold until the user changes them. */
  initial(format: Format): Texts<Box>;
  /** `isNewText` tells a paste, a file or a copy from keys, clicks and a change of format. */
  onChange(isNewText: boolean): unknown;
}

export class Draft<Box extends BoxId> {
  readonly boxes = new Map<Box, TextBox>();
  format!: Format;
  private readonly steps = new Map<string, Steps<Texts<Box>>>();
  private readonly undoButton: HTMLButtonElement;
  private readonly note: HTMLElement;
  private lastKey: { box: Box; time: number } | undefined;

  constructor(readonly options: Options<Box>) {
    const { job, boxes } = options;
    this.note = byId(`${job}-note`, HTMLElement);
    this.undoButton = button(`${job}-undo`, () => this.go("undo"));
    onUndo(byId(job, HTMLElement), (direction) => this.go(direction));
    for (const box of boxes) {
      const textBox = new TextBox(box, {
        type: (text) => this.type(box, text),
        put: (content) => this.edit(box, content, true),
        cannotRead: (name) => (this.note.textContent = `The browser cannot read ${name}.`),
      });
      this.boxes.set(box, textBox);
    }
    onOtherTab(() => this.format && this.catchUp(this.format) && this.show());
  }

  get texts(): Texts<Box> {
    return this.stepsOf(this.format).present;
  }

  /** Shows the texts of `format`, and offers those that the user has left in `previous`. */
  choose(format: Format, previous: Format | undefined): void {
    this.format = format;
    this.catchUp(format);
    this.show();
    if (!previous) return;
    const left = this.stepsOf(previous).present;
    const needless = [this.options.initial(previous), this.texts];
    if (needless.some((texts) => areStoredAlike(texts, left))) return;
    this.note.append(
      `You left your ${this.options.noun} under ${previous.label}. `,
      makeButton("Copy to this format", () => this.copyFrom(previous)),
    );
  }

  copyFrom(other: Format): void {
    this.catchUp(other);
    this.stepsOf(this.format).add(this.stepsOf(other).present);
    this.save(true);
  }

  edit(box: Box, content: Content, isNewText = false): void {
    const old = this.texts[box];
    if (content.text === old.text && content.file === old.file) return;
    this.stepsOf(this.format).add({ ...this.texts, [box]: content });
    this.save(isNewText);
  }

  private type(box: Box, text: string): void {
    const time = performance.now();
    const goesOn = this.lastKey?.box === box && time - this.lastKey.time < PAUSE_MILLISECONDS;
    this.stepsOf(this.format)[goesOn ? "amend" : "add"]({ ...this.texts, [box]: { text } });
    this.save();
    this.lastKey = { box, time };
  }

  private go(direction: Direction): void {
    if (this.stepsOf(this.format).go(direction)) this.save();
  }

  private save(isNewText = false): void {
    const { present, previous } = this.stepsOf(this.format);
    rememberTexts(this.format.id, present, previous);
    this.show(isNewText);
  }

  private show(isNewText = false): void {
    const { present, previous } = this.stepsOf(this.format);
    this.lastKey = undefined;
    this.undoButton.disabled = !previous;
    this.note.replaceChildren();
    this.boxes.forEach((textBox, box) => {
      const { file } = present[box];
      textBox.show(present[box]);
      if (file && !file.bytes) this.note.append(`${file.name} could not be kept; open it again. `);
    });
    this.options.onChange(isNewText);
  }

  /** Makes a step of what another tab has stored, so that this one does not overwrite it. */
  private catchUp(format: Format): boolean {
    const steps = this.stepsOf(format);
    const stored = recallTexts(format.id, this.options.initial(format));
    if (!stored || areStoredAlike(stored, steps.present)) return false;
    steps.add(stored);
    return true;
  }

  private stepsOf(format: Format): Steps<Texts<Box>> {
    let steps = this.steps.get(format.id);
    if (!steps) {
      const initial = this.options.initial(format);
      const previous = recallTexts(format.id, initial, "undo.");
      steps = new Steps(recallTexts(format.id, initial) ?? initial, previous ? [previous] : []);
      this.steps.set(format.id, steps);
    }
    return steps;
  }
}
