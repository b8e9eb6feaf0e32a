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
  STRICT_INCLUDES,
} from "./differences";
import { codeStart, type Executable, hasMain } from "./executable";
import heap from "./heap.c";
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

/** The linker lays out this much of the heap, and `heap.c` watches it. Few solutions need more. */
const WATCHED_BYTES = 32 << 20;

/** The stack and the memory are those of the command. With the stack first, its overflow traps. */
const LINKING = `heap.o support.o -lwasi-emulated-process-clocks -lwasi-emulated-signal
  -lc-printscan-long-double -Wl,--allow-undefined-file=imports,--fatal-warnings,--wrap=vfscanf
  -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
  -Wl,--stack-first,-z,stack-size=${60 << 20},--initial-heap=${WATCHED_BYTES},--max-memory=${2 ** 31}`;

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
  const { made, messages } = await run(
    "clang",
    ["-O1", `-DWATCHED_BYTES=${WATCHED_BYTES}`, "-c", "heap.c", "support.c"],
    {
      "heap.c": heap,
      "support.c": support,
    },
  );
  if (!made) throw new Error(`the compiler does not work: ${messages}`);
  return { run, support: made };
});

const loadPrecompiled = once(() => loadPack("header"));

/**
 * libc++ lets more missing includes pass than GCC does, so C++ is first built strictly. GCC lets some
 * pass too, so if only that build fails, its errors are added to the messages of one that succeeds.
 */
async function compile(
  program: Program,
  { standard, code }: Attempt,
  fill: Fill,
): Promise<{ bytes?: Executable["bytes"]; said: string }> {
  const { run, support } = await load();
  const isPrecompiled = canUsePrecompiled(standard, code);
  const header = Object.fromEntries(isPrecompiled ? await loadPrecompiled() : []);
  tell({ kind: "start" });
  const imports = IMPORTS.join("\n");
  const files = { ...support, ...HEADERS, ...header, imports, [program.file]: code };
  const args = [
    ...(isPrecompiled ? ["-include-pch", PRECOMPILED.name] : ["-include", "prelude.h"]),
    ...[`-std=${standard}`, `-ftrivial-auto-var-init=${fill}`, ...leniency(program)],
    ...[...COMPILING, program.file, ...LINKING.split(/\s+/)],
  ];
  const tool = isCpp(program) ? "clang++" : "clang";
  const hasStrictTry = isCpp(program) && !isPrecompiled;
  const strict = hasStrictTry ? await run(tool, [STRICT_INCLUDES, ...args], files) : undefined;
  const { made, messages } = strict?.made ? strict : await run(tool, args, files);
  const strictErrors = made && strict?.messages.match(/.*: error: .*\n/g)?.join("");
  return {
    bytes: made?.["a.out"] as Executable["bytes"] | undefined,
    said: messages + (strictErrors ?? ""),
  };
}

const jobs = {
  async build(program: Program, fill: Fill): Promise<Built> {
    let failure: string | undefined;
    for (let attempt: Attempt | undefined = firstAttempt(program); attempt;) {
      const { bytes, said } = await compile(program, attempt, fill);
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
