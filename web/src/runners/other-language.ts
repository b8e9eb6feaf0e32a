// Finds that a program which cannot be built is in another language than the chosen one.

import { troubleOf } from "../errors";
import type { Judging, Runnable } from "./runnable";

/** Lines that only this language has, but that C++ may have those of C too. */
const SIGNS = {
  "C++": /^(?:#\s*include\s*<(?:iostream|cstdio|bits\/stdc\+\+\.h)>|using namespace std;)/m,
  C: /^#\s*include\s*<\w+\.h>/m,
  Java: /^\s*public static void main\s*\(/m,
  JavaScript: /^\s*(?:console\.log\(|(?:const|let|var) .*= *require\()/m,
  Python: /^\s*(?:def \w+\(.*\):|for \w+ in range\(.*\):)/m,
};

export type LanguageName = keyof typeof SIGNS;

export class OtherLanguage extends Error {
  constructor(
    readonly chosen: LanguageName,
    readonly likely: LanguageName,
    /** What the chosen language has made of it. */
    readonly messages: string,
  ) {
    super(`the program looks like ${likely}`);
  }
}

/** The language of `code`, if it has the signs of another than `chosen`, and of no third. */
function otherLanguage(code: string, chosen: LanguageName): LanguageName | undefined {
  const found = (Object.keys(SIGNS) as LanguageName[]).filter((name) => SIGNS[name].test(code));
  const isCpp = found.includes("C++") || chosen === "C++";
  const [likely, ...more] = new Set(found.map((name) => (name === "C" && isCpp ? "C++" : name)));
  return more.length === 0 && likely !== chosen ? likely : undefined;
}

type Prepare = (judging: Judging) => Runnable | Promise<Runnable>;

/** Makes a failed build end in `OtherLanguage`, if the code looks like one. */
export function expecting(chosen: LanguageName, prepare: Prepare): Prepare {
  return async (judging) => {
    const likely = otherLanguage(judging.program.code, chosen);
    if (!likely) return prepare(judging);
    try {
      const { compilerMessages, run } = await prepare(judging);
      return {
        compilerMessages,
        async run(wanted) {
          const done = await run(wanted);
          if (done.end === "compile-error") throw new OtherLanguage(chosen, likely, done.errors);
          return done;
        },
      };
    } catch (error) {
      const trouble = troubleOf(error);
      if (trouble.kind !== "cannot-run") throw error;
      throw new OtherLanguage(chosen, likely, trouble.messages ?? "");
    }
  };
}
