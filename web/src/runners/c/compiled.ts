// The page's side of C and C++: one worker builds, and another runs.

import { Remote } from "../../remote";
import type { Fill, Run, Wanted } from "../../types";
import type { Judging, Runnable } from "../runnable";
import { Runner } from "../runner";
import type { Built, CompilerJobs } from "./compiler-worker";
import type { Executable } from "./executable";

const compiler = new Remote<CompilerJobs>("compiler-worker.js");
const runner = new Runner<Executable>(new Remote("wasi-worker.js"), { allowance: 3, windDown: 30 });

export async function compiled(judging: Judging): Promise<Runnable> {
  const { program, signal } = judging;
  signal.addEventListener("abort", () => compiler.isBusy && compiler.stop());
  compiler.onUpdate = (update) =>
    update.kind === "download" ? judging.onDownload(update.done, update.total) : judging.onBuild();

  // Only a program that is suspected of unset variables is built with another fill.
  const builds = new Map<Fill, Built>();
  const build = async (fill: Fill): Promise<Built> => {
    signal.throwIfAborted();
    const built = builds.get(fill) ?? (await compiler.ask("build", program, fill));
    builds.set(fill, built);
    return built;
  };

  const execute = runner.begin(signal);
  const run = async (wanted: Wanted): Promise<Run> => {
    const { messages, executable } = await build(wanted.fill);
    if (!executable) return unbuilt(messages);
    const run = await execute(executable, wanted);
    if (!run.memoryError) return run;
    const { reason, addresses } = run.memoryError;
    const line = await compiler.ask("lineOf", executable.bytes, addresses, program.file);
    // The judge knows this form from the sanitizers.
    return {
      ...run,
      errors: `${program.file}${line ? `:${line}` : ""}: runtime error: ${reason}\n`,
    };
  };
  return { compilerMessages: (await build("pattern")).messages, run };
}

function unbuilt(errors: string): Run {
  const output = new Uint8Array();
  return {
    end: "compile-error",
    errors,
    output,
    written: [],
    milliseconds: 0,
    hasReadInput: false,
  };
}
