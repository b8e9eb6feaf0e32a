// The judge, of programs and of outputs.

import start, * as wasm from "../../generated/judge.js";
import type { Checked, Program, Run, Step } from "../types";
import { bytes, serveLibrary } from "./library";

let judging: wasm.Judging | undefined;

const step = (): Step => JSON.parse(judging?.step() ?? "null") as Step;

const jobs = {
  /** An output that is text has been pasted. */
  async check(input: Blob | string, output: Blob | string, format: string) {
    const isPasted = typeof output === "string";
    const checked = wasm.check(await bytes(input), await bytes(output), isPasted, format);
    return JSON.parse(checked) as Checked;
  },

  start(format: string, { file, code }: Program, compilerMessages: string) {
    judging?.free();
    judging = undefined;
    judging = new wasm.Judging(format, file, code, compilerMessages);
    return step();
  },

  record(run: Run) {
    judging?.record(run.output, run.errors, run.end, run.milliseconds, run.hasReadInput);
    for (const [name, content] of run.written) judging?.record_file(name, content);
    return step();
  },
};

export type JudgeJobs = typeof jobs;

serveLibrary("judge_bg.wasm", start, jobs);
