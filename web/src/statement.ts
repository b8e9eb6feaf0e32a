// What the chosen format asks, with a sample.

import { byId, make } from "./dom";
import type { Format } from "./types";

export function showStatement({ id, summary, statement, sample, sampleAnswer }: Format): void {
  byId("format-description", HTMLElement).replaceChildren(
    ...(summary ? [make("code", "", id), `: ${summary}`] : ["A course's own format"]),
  );
  byId("statement", HTMLElement).replaceChildren(
    column("Input", statement[0], sample),
    column("Output", statement[1], sampleAnswer),
  );
}

function column(name: string, words: string, text: string): HTMLElement {
  return make(
    "div",
    "",
    make("p", "", make("strong", "", `${name}. `), words.replace("'0 0'", "'0\u00a00'")),
    Object.assign(make("pre", "", text), { tabIndex: 0 }),
  );
}
