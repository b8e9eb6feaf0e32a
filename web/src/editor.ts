// The code editor. It is large, so it is loaded only when it is first shown.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { LanguageId } from "./runners/languages";
import type { Remark } from "./types";

export interface Mark extends Remark {
  kind: "fault" | "warning";
}

const SYNTAXES = { python, javascript, c: cpp, cpp };

const USUAL_INDENT = 4;

const setMarks = StateEffect.define<Mark[]>();

/** The marks stay until the code is changed. */
const marks = StateField.define({
  create: () => Decoration.none,
  update(old, change) {
    const wanted = change.effects.find((effect) => effect.is(setMarks))?.value;
    if (wanted) return decorations(wanted, change.state.doc);
    return change.docChanged ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});

function lineStart(doc: Text, line: number): number {
  return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
}

/** A line gets the first of its marks. */
function decorations(wanted: Mark[], doc: Text): DecorationSet {
  const firsts = wanted.filter(
    ({ line }, at) => wanted.findIndex((mark) => mark.line === line) === at,
  );
  const range = ({ line, kind, text }: Mark): ReturnType<Decoration["range"]> =>
    Decoration.line({ class: kind, attributes: { "data-remark": text } }).range(
      lineStart(doc, line),
    );
  return Decoration.set(firsts.map(range), true);
}

/** A tab if the nearest indented line has one, and else the fewest spaces that indent a line. */
function indentStep({ doc, selection }: EditorState): string {
  // A single space only lines up a comment.
  const indents = [...doc.toString().matchAll(/^(?:\t| {2,})(?=.*\S)/gm)];
  const above = indents.filter(({ index }) => index <= selection.main.head);
  const nearest = above.at(-1) ?? indents[0];
  if (nearest?.[0] === "\t") return "\t";
  const widths = indents.map(([indent]) => indent.length).filter((width) => width > 1);
  return " ".repeat(nearest ? widths.reduce((a, b) => Math.min(a, b)) : USUAL_INDENT);
}

export class Editor {
  private readonly view: EditorView;
  private language: LanguageId | undefined;
  /** Those of the other languages, so that their changes can still be undone. */
  private readonly states = new Map<LanguageId, EditorState>();

  constructor(
    parent: HTMLElement,
    private readonly onChange: (code: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  load(language: LanguageId, code: string): void {
    if (this.language) this.states.set(this.language, this.view.state);
    this.language = language;
    const state = this.states.get(language);
    if (state) {
      this.view.setState(state);
      this.mark([]);
      return this.replace(code);
    }
    const extensions = [
      SYNTAXES[language](),
      [lineNumbers(), history(), indentOnInput(), bracketMatching(), marks],
      indentUnit.compute(["doc", "selection"], indentStep),
      // After Escape, CodeMirror lets Tab move the focus.
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      syntaxHighlighting(classHighlighter),
      placeholder("Paste your program here."),
      EditorView.contentAttributes.of({
        "aria-label": "Your program",
        "aria-describedby": "editor-hint",
      }),
      EditorView.updateListener.of((update) => update.docChanged && this.onChange(this.code)),
    ];
    this.view.setState(EditorState.create({ doc: code, extensions }));
  }

  /** A change of all the code, which can be undone. */
  replace(code: string): void {
    if (code === this.code) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: code };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Scrolls the editor to the first mark, and leaves the page where it is. */
  mark(wanted: Mark[]): void {
    const { view } = this;
    view.dispatch({ effects: setMarks.of(wanted) });
    if (!wanted[0]) return;
    const { top } = view.lineBlockAt(lineStart(view.state.doc, wanted[0].line));
    view.scrollDOM.scrollTop = top - view.scrollDOM.clientHeight / 2;
  }
}
