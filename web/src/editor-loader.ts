// Fetches the editor, which is too large for the first load.

import { notLoaded } from "./errors";
import { hashed } from "./hashed";
import { START_SECONDS } from "./remote";

type EditorModule = typeof import("./editor");

let tries = 0;

export function loadEditor(): Promise<EditorModule> {
  const path = hashed("editor.js");
  // A browser remembers that an import has failed, so each try needs an address of its own.
  const address = `./${path}#${++tries}`;
  return new Promise((resolve, reject) => {
    const fail = (why: string): void => reject(notLoaded(path, why));
    setTimeout(fail, 1000 * START_SECONDS, `it took over ${START_SECONDS} seconds`);
    import(address).then(resolve, () => fail("the connection failed, or the host lacks it"));
  });
}
