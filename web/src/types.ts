// What the page and its workers tell each other. The library's types are made from its structs.

import type { Description } from "../generated/answers.js";
import type { WantedRun } from "../generated/judge.js";
import type { Trouble } from "./errors";

export type { Board, Description, RefusalJson as Refusal } from "../generated/answers.js";
export type {
  Checked,
  Fill,
  FindingJson as Finding,
  Judged,
  Remark,
  ReportJson as Report,
  SquareJson as WrongSquare,
  Step,
} from "../generated/judge.js";

export interface Format extends Description {
  /** What its texts are stored under. */
  id: string;
  label: string;
  /** The name of a built-in format, or the text of a format file. */
  source: string;
}

export interface Program {
  file: string;
  code: string;
}

export interface Wanted extends WantedRun {
  /** Whether the program has run out of stack on a small input before. */
  recursesEndlessly?: boolean;
}

/** How a run ended, as its worker tells it. */
export interface Ending {
  /** An exit status, `signal N`, or the verdict that stopped the run. */
  end: string;
  errors: string;
  written: [name: string, content: Uint8Array][];
  /** Whether it ran out of the browser's stack, which is smaller than a judge's. */
  hasOverflowed?: boolean;
  /** What a memory check has found, and the code addresses of the calls that led there. */
  memoryError?: { reason: string; addresses: number[] };
}

export interface Run extends Ending {
  output: Uint8Array;
  milliseconds: number;
  hasReadInput: boolean;
}

export type Update =
  | { kind: "download"; done: number; total: number }
  | { kind: "start" | "read" }
  | { kind: "output"; parts: BlobPart[] }
  | { kind: "end"; ending: Ending }
  | { kind: "lacks"; reason: string };

export type Message =
  | { kind: "ready" }
  | { kind: "update"; update: Update }
  | { kind: "result"; id: number; result: unknown }
  | { kind: "trouble"; id: number; trouble: Trouble };

/** A compressed file of `dist/packs`. */
export interface Packed {
  name: string;
  /** Without its hash. */
  path: string;
  bytes: number;
  unpackedBytes: number;
}
