// Runs JavaScript as Node.js or CodinGame would. Each run has a worker of its own.

import type { Wanted } from "../../types";
import { serve } from "../../workers/serve";
import { FOLDER, Process } from "../process";
import { FILE, linesOf, node } from "./globals";
import { installLoop } from "./loop";
import { asFunction, type Mistake } from "./source";

/** A worker has these names and Node.js does not, so a variable that is not declared has to fail. */
const BROWSER_NAMES = ["name", "location", "origin", "close", "postMessage", "fonts", "caches"];

/** The status of an ES module that waits for a promise which nothing will keep. */
const UNSETTLED = 13;

function run(code: string, wanted: Wanted): void {
  const process = new Process(wanted);
  let main: (...values: unknown[]) => unknown;
  try {
    main = (0, eval)(asFunction(code)) as typeof main;
  } catch (error) {
    const { pos, loc, message } = error as Partial<Mistake>;
    const words =
      pos === code.length ? "Unexpected end of input" : message?.replace(/ \(\d+:\d+\)$/, "");
    process.writeError(
      `${loc ? `${FILE}:${Math.min(loc.line, code.replace(/\n$/, "").split("\n").length)}\n` : ""}SyntaxError: ${words}\n`,
    );
    return process.end("compile-error");
  }

  let isWaiting = false;
  const crash = (error: unknown, line?: number): void => {
    if (system.handles(error)) return;
    const { text, hasOverflowed } = describe(error, line);
    process.writeError(text);
    process.end("1", { hasOverflowed });
  };
  installLoop(() => system.exit(isWaiting ? UNSETTLED : undefined), crash);
  const system = node(process);
  for (let scope: object | null = self; scope; scope = Reflect.getPrototypeOf(scope)) {
    for (const name of BROWSER_NAMES) Reflect.deleteProperty(scope, name);
  }
  Object.assign(self, system.globals);

  const module = { exports: {} };
  const require = Object.assign(system.require, { main: module });
  process.start();
  setImmediate(() => {
    const values = [require, require, module, module.exports, `${FOLDER}/${FILE}`, FOLDER];
    const result = main.apply(module.exports, values);
    if (!(result instanceof Promise)) return;
    isWaiting = true;
    void result.finally(() => (isWaiting = false));
  });
}

/** The error as Node.js words it, since the judge goes by those words. */
function describe(error: unknown, line?: number): { text: string; hasOverflowed: boolean } {
  const words = String(error)
    .replace("InternalError: too much recursion", "RangeError: Maximum call stack size exceeded")
    .replace(
      /can't access property "?([^",]*)"?, .* is (undefined|null)$/,
      "Cannot read properties of $2 (reading '$1')",
    );
  const frames = error instanceof Error ? linesOf(error).slice(0, 10) : [line].filter(Boolean);
  return {
    text: [words, ...frames.map((number) => `    at ${FILE}:${number}`), ""].join("\n"),
    hasOverflowed: words.includes("Maximum call stack size"),
  };
}

// The packages' own calls may lie above the program's.
Error.stackTraceLimit = 40;

serve({ run });
