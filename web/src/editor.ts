// The code editor. It is large, so it is loaded only when it is first shown.

import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Language } from "./runners/runner";

const markLine = StateEffect.define<number | null>();

/** The line of a crash, until the code is changed. */
const crashLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const line = change.effects.find((effect) => effect.is(markLine))?.value;
    if (line)
      return Decoration.set(
        Decoration.line({ class: "crash" }).range(change.state.doc.line(line).from),
      );
    return change.docChanged || line === null ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly onChange: (code: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  load(language: Language, code: string): void {
    const extensions = [
      language === "python" ? python() : javascript(),
      [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        indentUnit.of("    "),
        crashLine,
      ],
      keymap.of([...defaultKeymap, ...historyKeymap]),
      syntaxHighlighting(classHighlighter),
      placeholder("Paste your program here."),
      EditorView.contentAttributes.of({ "aria-label": "Your program" }),
      EditorView.updateListener.of((update) => update.docChanged && this.onChange(this.code)),
    ];
    this.view.setState(EditorState.create({ doc: code, extensions }));
  }

  mark(line: number | null): void {
    const { doc } = this.view.state;
    const known = line ? Math.min(line, doc.lines) : null;
    const scroll = known ? [EditorView.scrollIntoView(doc.line(known).from)] : [];
    this.view.dispatch({ effects: [markLine.of(known), ...scroll] });
  }
}
