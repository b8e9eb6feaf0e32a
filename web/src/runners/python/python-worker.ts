// Runs Python with Pyodide, which is loaded only when this worker starts.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Wanted } from "../../types";
import { loadPack, withFiles } from "../../workers/packs";
import { once, serve } from "../../workers/serve";
import { type Files, FOLDER, Process } from "../process";
import harness from "./harness.py";

const SEGMENTATION_FAULT = "signal 11";

/** A Python that dies prints this to standard output, and then its calls. */
const LAST_WORDS = "Stack (most recent call first):";

let current: Process | undefined;

const SIGINT = 2;

/** Python looks at `interrupts` very often, and the clock is read only each time this many more. */
const LOOKS_PER_CLOCK = 256;
let looks = 0;

/** Interrupts a run that is over, once, since a new Python would take seconds to start. */
const interrupts = {
  get 0(): number {
    if (++looks % LOOKS_PER_CLOCK !== 0 || !current?.isOver()) return 0;
    current = undefined;
    return SIGINT;
  },
  set 0(_: number) {},
};

function into(take: (bytes: Uint8Array) => void): { write(bytes: Uint8Array): number } {
  return {
    write(bytes) {
      take(bytes);
      return bytes.length;
    },
  };
}

const load = once(async () => {
  const indexURL = new URL(".", location.href).href;
  const pyodide = await withFiles(await loadPack("python"), () =>
    loadPyodide({ indexURL, createPyodideModule }),
  );
  // Pyodide would otherwise fetch packages that a program asks for.
  self.fetch = () => Promise.resolve(new Response(null, { status: 404 }));
  pyodide.setInterruptBuffer(interrupts as unknown as Int32Array);
  pyodide.setStdout(
    into((bytes) => {
      if (new TextDecoder().decode(bytes.subarray(0, 40)).startsWith(LAST_WORDS))
        current = undefined;
      current?.write(bytes);
    }),
  );
  pyodide.setStderr(into((bytes) => current?.writeError(bytes)));
  const [run, listFiles] = pyodide.runPython(`${harness}\nrun, list_files`) as [
    (code: string, folder: string, process: Process) => string,
    () => string,
  ];
  // Pyodide's types for this need those of Emscripten.
  const disk = pyodide.FS as unknown as { readFile(path: string): Uint8Array };
  const files = (): Files =>
    (JSON.parse(listFiles()) as string[]).map((path) => [path, disk.readFile(path)]);
  return { run, files };
});

serve({
  /** Returns whether Python is fit for another run. */
  async run(code: string, wanted: Wanted) {
    const python = await load();
    const process = (current = new Process(wanted));
    process.start();
    try {
      const end = python.run(code, FOLDER, process);
      current = undefined;
      process.listFiles = python.files;
      const hasOverflowed = end === "stack-overflow";
      process.end(hasOverflowed ? SEGMENTATION_FAULT : end, { hasOverflowed });
      return true;
    } catch (error) {
      if (process.isOver()) return false;
      if (!/call stack|too much recursion/.test(String(error))) throw error;
      process.end(SEGMENTATION_FAULT, { hasOverflowed: true });
      return false;
    }
  },
});
