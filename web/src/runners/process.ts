// A worker's side of one run: the program's files, what it prints, and how it ends.

import type { Ending, Wanted } from "../types";
import { tell } from "../workers/serve";
import { atLine } from "./reasons";

/** It lies deep enough for a program that reads `../../input.txt`. */
export const FOLDER = "/home/student/course/exercise";

/** The first writes go out at once, so that they are not lost if the program then hangs. */
const UNBUFFERED_WRITES = 2000;
const BATCH = 1000;
const ERRORS_KEPT = 8192;

/** Commands of Windows, which a judge's shell does not find. */
const WINDOWS_COMMAND = /^\s*(pause|cls|color|title|chcp|mode)\b/i;
const NOT_FOUND = 127 << 8;

export type Files = [path: string, content: Uint8Array][];

export class Process {
  /** The files that are there at the start, and the folders. */
  readonly files: Files;
  readonly folders: string[];
  /** Gives every file under `/home`. The language sets it. */
  listFiles: () => Files = () => [];
  /** The end of what was written to standard error. */
  errors = "";
  private readonly parts: BlobPart[] = [];
  private text = "";
  private writes = 0;
  private bytesLeft: number;
  private hasEnded = false;
  private deadline = Infinity;

  constructor(readonly wanted: Wanted) {
    const input = new TextEncoder().encode(wanted.input);
    this.files = places(wanted.inputFile).map((path) => [path, input]);
    const paths = [...wanted.otherFiles.flatMap(places), `${FOLDER}/`];
    this.folders = paths.map((path) => path.slice(0, path.lastIndexOf("/")));
    this.bytesLeft = wanted.bytes;
  }

  /** The time runs from here. */
  start(): void {
    tell({ kind: "start" });
    this.deadline = performance.now() + this.wanted.milliseconds;
  }

  /** Whether the run has ended, which it now does if its time is up. */
  isOver(): boolean {
    if (performance.now() > this.deadline) this.end("time-limit");
    return this.hasEnded;
  }

  noteInputRead(): void {
    if (!this.hasEnded) tell({ kind: "read" });
  }

  write(part: Uint8Array | string): void {
    // A browser takes seconds to end a worker that is busy, so a flood has to stop by itself.
    if (this.bytesLeft < 0) throw new RangeError("the output is closed");
    if (this.hasEnded) return;
    if (typeof part === "string") this.text += part;
    else this.parts.push(this.takeText(), new Uint8Array(part));
    this.bytesLeft -= part.length;
    if (this.bytesLeft < 0) this.end("output-limit");
    else if (++this.writes < UNBUFFERED_WRITES || this.writes % BATCH === 0) this.flush();
  }

  writeError(part: Uint8Array | string): void {
    const text = typeof part === "string" ? part : new TextDecoder().decode(part);
    this.errors = (this.errors + text).slice(-ERRORS_KEPT);
  }

  /** What `system(command)` returns. */
  shell(command: string): number {
    if (!WINDOWS_COMMAND.test(command)) this.lacks(`It starts another program: ${command}`);
    return NOT_FOUND;
  }

  /** Ends the judging with no verdict. */
  lacks(reason: string, line?: number): void {
    if (!this.hasEnded) tell({ kind: "lacks", reason: atLine(reason, line) });
    this.hasEnded = true;
  }

  /** Only the first end counts, and nothing that is printed after it. */
  end(end: string, more: Partial<Ending> = {}): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.flush();
    const written = this.listFiles()
      .filter(([path]) => !this.files.some(([given]) => given === path))
      .map(([path, content]): Files[0] => [
        path.replace(`${FOLDER}/`, ""),
        new Uint8Array(content.subarray(0, this.wanted.bytes + 1)),
      ]);
    tell({ kind: "end", ending: { end, errors: this.errors, written, ...more } });
  }

  private flush(): void {
    tell({ kind: "output", parts: [...this.parts.splice(0), this.takeText()] });
  }

  private takeText(): string {
    const { text } = this;
    this.text = "";
    return text;
  }
}

/** Where a program may look for `name`. The judge takes the first slash off a path in the source. */
function places(name: string | null): string[] {
  if (name === null) return [];
  const resolve = (folder: string): string => {
    const parts: string[] = [];
    for (const part of `${folder}/${name}`.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "." && part !== "") parts.push(part);
    }
    return `/${parts.join("/")}`;
  };
  const isInside = (path: string): boolean =>
    path.startsWith("/home/") && !`${FOLDER}/`.startsWith(`${path}/`);
  return [FOLDER, ""].map(resolve).filter(isInside);
}
