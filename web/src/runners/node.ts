// As much of Node.js and of CodinGame as solutions use to read and to print.

import type { Streams } from "./streams";

type Listener = (value?: unknown) => void;

class Emitter {
  private readonly listeners = new Map<string, Listener[]>();

  on(event: string, listener: Listener): this {
    this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener]);
    return this;
  }

  once(event: string, listener: Listener): this {
    const unused = [listener];
    return this.on(event, (value) => unused.pop()?.(value));
  }

  emit(event: string, value?: unknown): void {
    this.listeners.get(event)?.forEach((listener) => listener(value));
  }
}

/** What `readline.createInterface` gives. */
class Lines extends Emitter {
  private isClosed = false;
  private asked: Listener | undefined;
  private isIterated = false;

  constructor(
    private readonly lines: string[],
    private readonly write: (text: string) => void,
  ) {
    super();
  }

  deliver(): void {
    if (this.isIterated) return;
    for (const line of this.lines) {
      const [asked] = [this.asked, (this.asked = undefined)];
      if (asked) asked(line);
      else this.emit("line", line);
    }
    this.close();
  }

  question(prompt: string, listener: Listener): void {
    this.write(prompt);
    this.asked = listener;
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterator<string> {
    this.isIterated = true;
    const lines = this.lines.values();
    return { next: () => Promise.resolve(lines.next()) };
  }
}

/** Standard input that was read with no encoding. */
class Bytes extends Uint8Array {
  override toString(): string {
    return new TextDecoder().decode(this);
  }
}

function inspect(value: unknown, isInside = false): string {
  if (Array.isArray(value)) return `[ ${value.map((item) => inspect(item, true)).join(", ")} ]`;
  return typeof value === "string" && isInside ? `'${value}'` : String(value);
}

function format(first: unknown = "", ...rest: unknown[]): string {
  const start =
    typeof first === "string"
      ? first.replace(/%[sdi]/g, (mark) => (rest.length > 0 ? inspect(rest.shift()) : mark))
      : inspect(first);
  return `${[start, ...rest.map((value) => inspect(value))].join(" ")}\n`;
}

export function nodeGlobals(
  input: string,
  streams: Streams,
  later: (act: () => void) => void,
): { process: { exitCode: number } } {
  const encoder = new TextEncoder();
  const lines = input === "" ? [] : input.replace(/\r?\n$/, "").split(/\r?\n/);
  const write = (text: unknown): void =>
    streams.write(text instanceof Uint8Array ? text : String(text));
  const log = (...values: unknown[]): void => write(format(...values));
  const error = (...values: unknown[]): void => streams.writeError(format(...values));
  const fail = (message: string): never => {
    throw new Error(message);
  };

  const stdin = Object.assign(new Emitter(), {
    fd: 0,
    resume: () => stdin,
    setEncoding: () => stdin,
  });
  later(() => {
    stdin.emit("data", input);
    stdin.emit("end");
  });
  const writeFile = (file: unknown, text: unknown): void =>
    file === 1 || file === "/dev/stdout" ? write(text) : undefined;
  const modules: Record<string, unknown> = {
    fs: {
      readFileSync(file: unknown, encoding?: unknown): string | Bytes {
        if (file !== 0 && file !== "/dev/stdin")
          fail(`ENOENT: no such file or directory, open '${String(file)}'`);
        return encoding ? input : new Bytes(encoder.encode(input));
      },
      writeSync: writeFile,
      writeFileSync: writeFile,
    },
    os: { EOL: "\n" },
    readline: {
      createInterface({ output }: { output?: unknown }): Lines {
        const reader = new Lines(lines, output ? write : () => undefined);
        later(() => reader.deliver());
        return reader;
      },
    },
  };
  const process = {
    stdin,
    stdout: { fd: 1, write },
    stderr: { fd: 2, write: (text: unknown) => streams.writeError(String(text)) },
    argv: ["node", "solution.js"],
    env: {},
    platform: "linux",
    exitCode: 0,
    nextTick: (act: () => void) => queueMicrotask(act),
    exit(status?: number): never {
      streams.end(String(status ?? process.exitCode));
      return fail("the program has ended");
    },
  };
  const module = { exports: {} };
  const require = (name: string): unknown =>
    modules[name.replace("node:", "")] ??
    fail(`the module '${name}' is not available in the browser`);
  let next = 0;
  const globals = {
    process,
    module,
    exports: module.exports,
    require: Object.assign(require, { main: module }),
    console: { log, info: log, debug: log, error, warn: error },
    readline: () => lines[next++] ?? null,
    print: log,
    printErr: error,
  };
  return globals;
}
