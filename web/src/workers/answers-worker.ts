// Formats, answers and boards.

import start, * as wasm from "../../generated/answers.js";
import type { Board, Description } from "../types";
import { bytes, serveLibrary } from "./library";

const jobs = {
  builtInFormats: wasm.built_in_formats,

  formatText: async (file: Blob) => wasm.format_text(await bytes(file)),

  describe: (format: string) => JSON.parse(wasm.describe(format)) as Description,

  async answer(input: Blob | string, format: string) {
    const answer = wasm.answer(await bytes(input), format);
    const result = {
      text: new Blob([answer.bytes as Uint8Array<ArrayBuffer>], { type: "text/plain" }),
      skippedTitles: answer.skipped_titles,
      ignoredLine: answer.ignored_line,
    };
    answer.free();
    return result;
  },

  boards: async (
    input: string,
    format: string,
    first: number,
    count: number,
    [row, column]: readonly [number, number],
  ) => JSON.parse(wasm.boards(await bytes(input), format, first, count, row, column)) as Board[],

  toggle: wasm.toggle,

  picture: async (input: string, format: string) => wasm.picture(await bytes(input), format),
};

export type AnswerJobs = typeof jobs;

serveLibrary("answers_bg.wasm", start, jobs);
