// Runs a program in a worker, which can always be ended from here.

import { cannotRun } from "../errors";
import type { Remote } from "../remote";
import type { Ending, Run, Wanted } from "../types";

/** A browser's slowness shows only where there is work to do, and so does its small stack. */
const SMALL_INPUT = 2000;

/** After a flood on a small input, this many bytes on another show the same. */
const SHORT_FLOOD = 128 << 10;

/** The job gives `true` if its worker is fit for another run. */
type RunJobs<Code> = { run(code: Code, wanted: Wanted): unknown };

export type OnDownload = (done: number, total: number) => void;

interface Times {
  /** A large input gets this many times the time limit. */
  allowance: number;
  /** The milliseconds that a worker has to become fit for the next run, or else it is replaced. */
  windDown: number;
}

export class Runner<Code> {
  constructor(
    private readonly remote: Remote<RunJobs<Code>>,
    private readonly times: Times,
  ) {}

  /** Gives the function that makes the runs of one judging. */
  begin(
    signal: AbortSignal,
    onDownload?: OnDownload,
  ): (code: Code, wanted: Wanted) => Promise<Run> {
    let recursesEndlessly = false;
    let hasJustHung = false;
    let floods = false;
    return async (code, wanted) => {
      const isSmall = wanted.input.length <= SMALL_INPUT;
      // A hang on a small input is not the browser's slowness, so more time would not help.
      const milliseconds =
        wanted.milliseconds * (isSmall || hasJustHung ? 1 : this.times.allowance);
      const bytes = isSmall && floods ? SHORT_FLOOD : wanted.bytes;
      const run = await this.run(
        code,
        { ...wanted, milliseconds, bytes, recursesEndlessly },
        signal,
        onDownload,
      );
      hasJustHung = isSmall && run.end === "time-limit";
      floods ||= isSmall && run.end === "output-limit";
      recursesEndlessly ||= isSmall && run.hasOverflowed === true;
      if (run.hasOverflowed && !recursesEndlessly) {
        throw cannotRun("On a large input, its calls nest deeper than a browser allows.");
      }
      return run;
    };
  }

  private async run(
    code: Code,
    wanted: Wanted,
    signal: AbortSignal,
    onDownload?: OnDownload,
  ): Promise<Run> {
    signal.throwIfAborted();
    const output: BlobPart[] = [];
    let started = 0;
    let hasReadInput = false;
    let canRunAgain = false;
    let job: Promise<unknown> | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const ending = await new Promise<Ending>((resolve, reject) => {
        signal.onabort = () => reject(new Error("stopped"));
        this.remote.onUpdate = (update) => {
          if (update.kind === "download") onDownload?.(update.done, update.total);
          if (update.kind === "read") hasReadInput = true;
          if (update.kind === "output") output.push(...update.parts);
          if (update.kind === "end") resolve(update.ending);
          if (update.kind === "lacks") reject(cannotRun(update.reason));
          if (update.kind !== "start") return;
          started = performance.now();
          timer = setTimeout(
            () => resolve({ end: "time-limit", errors: "", written: [] }),
            wanted.milliseconds,
          );
        };
        job = this.remote.ask("run", code, wanted).catch(reject);
      });
      const milliseconds = performance.now() - started;
      const late = new Promise((resolve) => {
        signal.onabort = resolve;
        setTimeout(resolve, this.times.windDown);
      });
      canRunAgain = (await Promise.race([job, late])) === true;
      const bytes = new Uint8Array(await new Blob(output).arrayBuffer());
      return { ...ending, output: bytes, milliseconds, hasReadInput };
    } finally {
      clearTimeout(timer);
      if (!canRunAgain) this.remote.stop();
    }
  }
}
