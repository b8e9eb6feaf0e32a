// A text area that can also hold a file. Its `Draft` decides what it shows.

import { type Content, fileContent, LONGEST_SHOWN } from "./content";
import { button, byId } from "./dom";

interface Listener {
  type(text: string): void;
  /** A paste or a file. */
  put(content: Content): void;
  cannotRead(name: string): void;
}

export class TextBox {
  readonly area: HTMLTextAreaElement;

  /** The page has the text area `id`, and beside it `id-open` and `id-file`. */
  constructor(id: string, listener: Listener) {
    const area = (this.area = byId(id, HTMLTextAreaElement));
    const chooser = byId(`${id}-file`, HTMLInputElement);
    // A browser refuses to read a file that has changed since it was chosen, so it is read at once.
    const open = (file: File): Promise<void> =>
      file.arrayBuffer().then(
        (bytes) => listener.put(fileContent(file.name, new Uint8Array(bytes))),
        () => listener.cannotRead(file.name),
      );
    button(`${id}-open`, () => chooser.click());
    chooser.onchange = () => {
      if (chooser.files?.[0]) void open(chooser.files[0]);
      chooser.value = "";
    };
    area.oninput = (event) => {
      const isKey =
        event instanceof InputEvent &&
        /^(insert(Text|CompositionText|LineBreak)|delete)/.test(event.inputType);
      if (isKey) listener.type(area.value);
      else listener.put({ text: area.value });
    };
    area.onpaste = (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      void open(new File([text], "The pasted text"));
    };
  }

  show({ text, file }: Content): void {
    const { area } = this;
    if (area.value !== text) {
      const { scrollTop, scrollLeft, selectionStart } = area;
      area.value = text;
      area.setSelectionRange(selectionStart, selectionStart);
      Object.assign(area, { scrollTop, scrollLeft });
    }
    const size = file?.bytes?.length.toLocaleString("en");
    area.placeholder = file && size ? `${file.name}\n${size} bytes` : "";
  }

  /** Selects a character, counted from 1, and scrolls to it. The end of a line gets the caret. */
  goTo(line: number, column: number): void {
    const { area } = this;
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const characters = [...(lines[line - 1] ?? "")];
    const after = (count: number): number => start + characters.slice(0, count).join("").length;
    area.focus();
    area.setSelectionRange(after(column - 1), after(column));
    const width = lines.reduce((most, text) => Math.max(most, text.length), 1);
    area.scrollTop = (area.scrollHeight * (line - 0.5)) / lines.length - area.clientHeight / 2;
    area.scrollLeft = (area.scrollWidth * (column - 0.5)) / width - area.clientWidth / 2;
    area.scrollIntoView({ block: "nearest" });
  }
}
