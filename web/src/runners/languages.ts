// How a program in each language is made ready to run.

import { Remote } from "../remote";
import { compiled } from "./c/compiled";
import { expecting } from "./other-language";
import type { Judging, Runnable } from "./runnable";
import { Runner } from "./runner";

interface Language {
  file: string;
  /** What is downloaded for it, if anything. */
  tool: string;
  prepare(judging: Judging): Runnable | Promise<Runnable>;
}

function interpreted(runner: Runner<string>): Language["prepare"] {
  return ({ program, signal, onDownload }) => {
    const run = runner.begin(signal, onDownload);
    return { compilerMessages: "", run: (wanted) => run(program.code, wanted) };
  };
}

export const LANGUAGES = {
  python: {
    file: "solution.py",
    tool: "Python",
    prepare: expecting(
      "Python",
      interpreted(new Runner(new Remote("python-worker.js"), { allowance: 6, windDown: 2000 })),
    ),
  },
  javascript: {
    file: "solution.js",
    tool: "JavaScript",
    prepare: expecting(
      "JavaScript",
      interpreted(new Runner(new Remote("node-worker.js"), { allowance: 2, windDown: 0 })),
    ),
  },
  c: { file: "solution.c", tool: "the compiler", prepare: expecting("C", compiled) },
  cpp: { file: "solution.cpp", tool: "the compiler", prepare: expecting("C++", compiled) },
} satisfies Record<string, Language>;

export type LanguageId = keyof typeof LANGUAGES;
