// What a language is given, and what it makes of the program.

import type { Program, Run, Wanted } from "../types";
import type { OnDownload } from "./runner";

export interface Judging {
  program: Program;
  signal: AbortSignal;
  onDownload: OnDownload;
  onBuild(): void;
}

export interface Runnable {
  compilerMessages: string;
  run: (wanted: Wanted) => Promise<Run>;
}
