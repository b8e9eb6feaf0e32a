// The modules and globals of Node.js and of CodinGame, as far as the page has them.

import * as buffer from "node:buffer";
import events, { EventEmitter } from "node:events";
import path from "node:path";
import stream from "node:stream";
import * as stringDecoder from "node:string_decoder";
import { format, inspect } from "node-inspect-extracted";
import { FOLDER, type Process } from "../process";
import * as basics from "./basics";
import { fileSystem } from "./files";
import { Interface, PromisesInterface } from "./readline";
import { isSlipApart } from "./spelling";
import { fileURLToPath } from "./url";

export const FILE = "solution.js";

/** What is asked of any module, only to see whether it is there. */
const OPTIONAL = ["then", "default", "__esModule", "toJSON", "browser", "href", "inspect"];

export interface Node {
  globals: Record<string, unknown>;
  require: (name: string) => unknown;
  /** Ends the program, as `process.exit` does. */
  exit(status?: number): void;
  /** Whether the program has a listener that takes this error. */
  handles(error: unknown): boolean;
}

/** The program's lines on the way to `error`, the innermost first. */
export function linesOf(error: Error): number[] {
  const places = error.stack?.matchAll(new RegExp(`${FILE}:(\\d+)`, "g")) ?? [];
  return [...places].map(([, line]) => Number(line));
}

export function node(run: Process): Node {
  const lack = (what: string): never => {
    const error = new Error(`${what} is lacking`);
    const reason = `It uses ${what}. If that is no typing mistake, the page's JavaScript lacks it.`;
    run.lacks(reason, linesOf(error)[0]);
    throw error;
  };
  /** What `object` lacks, Node.js may have, unless it is a misspelling. */
  const partial = <Kind extends object>(name: string, object: Kind): Kind =>
    new Proxy(object, {
      get: (target, key): unknown =>
        key in target ||
        typeof key === "symbol" ||
        OPTIONAL.includes(key) ||
        Object.keys(target).some((name) => isSlipApart(key, name))
          ? Reflect.get(target, key)
          : lack(`${name}.${key}`),
    });

  const { fs, ...streams } = fileSystem(run);
  let isExiting = false;
  const exit = (status = process.exitCode): void => {
    process.exitCode = status;
    if (!isExiting) {
      isExiting = true;
      process.emit("exit", status ?? 0);
    }
    run.end(String((Number(process.exitCode) || 0) & 0xff));
  };
  const process = Object.assign(new EventEmitter(), { ...basics }, streams, {
    argv0: "node",
    argv: ["node", `${FOLDER}/${FILE}`, ...run.wanted.args],
    exitCode: undefined as number | undefined,
    exit(status?: number): never {
      exit(status);
      throw new Error("the program has ended");
    },
  });

  const log = (...values: unknown[]): void => run.write(`${format(...values)}\n`);
  const error = (...values: unknown[]): void => run.writeError(`${format(...values)}\n`);
  const console = { log, info: log, debug: log, error, warn: error };
  const readline = (Kind: typeof Interface): object => ({
    Interface: Kind,
    createInterface: (...values: ConstructorParameters<typeof Interface>) =>
      "terminal" in values[0] && values[0].terminal
        ? lack("readline with terminal: true")
        : new Kind(...values),
  });
  const modules: Record<string, object> = {
    buffer,
    console,
    events,
    fs,
    "fs/promises": fs.promises as object,
    os: { EOL: "\n", platform: () => process.platform },
    path,
    process,
    readline: { ...readline(Interface), promises: readline(PromisesInterface) },
    "readline/promises": readline(PromisesInterface),
    stream,
    string_decoder: stringDecoder,
    url: { URL, fileURLToPath },
    util: { format, inspect, TextDecoder, TextEncoder },
  };
  const require = (name: string): unknown => {
    const bare = name.replace(/^node:/, "");
    const module = Object.hasOwn(modules, bare) ? modules[bare] : undefined;
    if (!module) return lack(`the module '${name}'`);
    // `events` and `stream` are classes, and a proxy would get in the way of extending them.
    return typeof module === "function" ? module : partial(bare, module);
  };

  let lines: string[] | undefined;
  const readFile = fs.readFileSync as (target: number, encoding: string) => string;
  const globals = {
    global: self,
    Buffer: buffer.Buffer,
    console: partial("console", console),
    process: partial("process", process),
    readline: () => (lines ??= readFile(0, "utf8").split(/\r?\n/).reverse()).pop() ?? null,
    print: log,
    printErr: error,
  };
  return { globals, require, exit, handles: (error) => process.emit("uncaughtException", error) };
}
