// Builds C and C++ with Clang, which is loaded only when this worker starts.

import type { Tree } from "@yowasp/clang";
import { cannotRun } from "../../errors";
import type { Fill, Program } from "../../types";
import { loadPack, withFiles } from "../../workers/packs";
import { once, serve, tell } from "../../workers/serve";
import {
  type Attempt,
  whyNoVerdict,
  whyRunsDiffer,
  firstAttempt,
  isCpp,
  leniency,
  nextAttempt,
} from "./differences";
import { codeStart, type Executable, hasMain } from "./executable";
import { canUsePrecompiled, COMPILING, HEADERS, PRECOMPILED } from "./setup";
import support from "./support.c";

export interface Built {
  messages: string;
  executable?: Executable;
}

/** The functions that `wasi-worker.ts` gives the program. */
const IMPORTS = [
  "__minehint_assertion",
  "__ubsan_handle_out_of_bounds",
  "__ubsan_handle_type_mismatch_v1",
  "system",
];

/** The stack and the memory are those of the command. With the stack first, its overflow traps. */
const LINKING = `support.o -lwasi-emulated-process-clocks -lwasi-emulated-signal
  -lc-printscan-long-double -Wl,--allow-undefined-file=imports,--fatal-warnings,--wrap=vfscanf
  -Wl,--stack-first,-z,stack-size=${60 << 20},--max-memory=${2 ** 31}`;

const load = once(async () => {
  const files = await loadPack("clang");
  tell({ kind: "start" });
  const commands = await withFiles(files, async () => {
    const { commands } = await import("@yowasp/clang");
    await commands.clang(undefined, {}, { fetchProgress() {} });
    return commands;
  });
  files.clear();
  const run = async (
    tool: "clang" | "clang++" | "addr2line",
    args: string[],
    files: Tree,
  ): Promise<{ made?: Tree; messages: string }> => {
    const parts: BlobPart[] = [];
    const take = (bytes: Uint8Array | null): void => void (bytes && parts.push(bytes.slice()));
    const options = { stdout: take, stderr: take, decodeASCII: false };
    const made = await Promise.resolve(commands[tool](args, files, options)).catch(
      (error: unknown) => {
        // Only the tool's own exit has a status.
        if (typeof (error as { code?: unknown }).code === "number" && "files" in (error as object))
          return undefined;
        throw cannotRun(`The compiler has failed on it: ${String(error)}.`);
      },
    );
    return { made, messages: await new Blob(parts).text() };
  };
  const { made, messages } = await run("clang", ["-O1", "-c", "support.c"], {
    "support.c": support,
  });
  if (!made) throw new Error(`the compiler does not work: ${messages}`);
  return { run, support: made };
});

const loadPrecompiled = once(() => loadPack("header"));

const jobs = {
  async build(program: Program, fill: Fill): Promise<Built> {
    const { run, support } = await load();
    const files = { ...support, ...HEADERS, imports: IMPORTS.join("\n") };
    let failure: string | undefined;
    for (let attempt: Attempt | undefined = firstAttempt(program); attempt;) {
      const isPrecompiled = canUsePrecompiled(attempt.standard, attempt.code);
      const header = isPrecompiled ? await loadPrecompiled() : [];
      tell({ kind: "start" });
      const args = [
        ...(isPrecompiled ? ["-include-pch", PRECOMPILED.name] : ["-include", "prelude.h"]),
        ...[`-std=${attempt.standard}`, `-ftrivial-auto-var-init=${fill}`, ...leniency(program)],
        ...[...COMPILING, program.file, ...LINKING.split(/\s+/)],
      ];
      const tool = isCpp(program) ? "clang++" : "clang";
      const { made, messages: said } = await run(tool, args, {
        ...files,
        ...Object.fromEntries(header),
        [program.file]: attempt.code,
      });
      const bytes = made?.["a.out"] as Uint8Array<ArrayBuffer> | undefined;
      if (bytes && hasMain(bytes)) {
        const difference = whyRunsDiffer(said);
        if (difference) throw cannotRun(difference, said);
        return { messages: said, executable: { bytes, id: Math.random() } };
      }
      const messages = bytes ? `${said}wasm-ld: error: undefined symbol: main\n` : said;
      if (failure === undefined || countErrors(messages) < countErrors(failure)) failure = messages;
      attempt = nextAttempt(attempt, messages);
    }
    const reason = whyNoVerdict(program, failure ?? "");
    if (reason) throw cannotRun(reason, failure);
    return { messages: failure ?? "" };
  },

  /** The line of `file` to which the first of `addresses` belongs that lies in it. */
  async lineOf(executable: Uint8Array, addresses: number[], file: string): Promise<number | null> {
    if (addresses.length === 0) return null;
    const { run } = await load();
    const offsets = addresses.map((address) => (address - codeStart(executable)).toString(16));
    const args = ["--inlines", "--basenames", "-e", "a.out", ...offsets];
    const { messages } = await run("addr2line", args, { "a.out": executable });
    const lines = messages.split("\n").filter((place) => place.startsWith(`${file}:`));
    return lines.map((place) => parseInt(place.slice(file.length + 1))).find(Boolean) ?? null;
  },
};

function countErrors(messages: string): number {
  return messages.split("error: ").length;
}

export type CompilerJobs = typeof jobs;

serve(jobs);
