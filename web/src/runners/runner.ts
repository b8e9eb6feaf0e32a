// Runs a program in a worker, which can always be ended from here.

import type { Run, Wanted } from "../types";
import type { Job, News } from "./streams";

export type Language = "python" | "javascript";

/** Python is several times slower in a browser. That shows only where there is work to do. */
const PYTHON_ALLOWANCE = 6;
const SMALL_INPUT = 2000;

export class Runner {
  private worker: Worker | undefined;

  constructor(private readonly language: Language) {}

  async run(
    code: string,
    { input, milliseconds, bytes }: Wanted,
    signal: AbortSignal,
  ): Promise<Run> {
    signal.throwIfAborted();
    const worker = (this.worker ??= new Worker(
      new URL(`${this.language}-worker.js`, import.meta.url),
      { type: "module" },
    ));
    const limit =
      this.language === "python" && input.length > SMALL_INPUT
        ? PYTHON_ALLOWANCE * milliseconds
        : milliseconds;
    const { port1, port2 } = new MessageChannel();
    const output: BlobPart[] = [];
    let [errors, started, timer, isReusable] = ["", 0, 0, false];
    try {
      const end = await new Promise<string>((resolve, reject) => {
        signal.onabort = () => reject(new Error("stopped"));
        worker.onerror = (event) => reject(new Error(event.message || "its worker did not load"));
        port1.onmessage = ({ data }: MessageEvent<News>) => {
          if (data.kind === "start")
            [started, timer] = [performance.now(), setTimeout(resolve, limit, "time-limit")];
          if (data.kind === "output") output.push(...data.parts);
          if (data.kind === "failure") reject(new Error(data.reason));
          if (data.kind !== "end") return;
          // Python takes seconds to start, so it clears up after each run itself.
          [errors, isReusable] = [
            data.errors,
            this.language === "python" && data.end !== "output-limit",
          ];
          resolve(data.end);
        };
        worker.postMessage({ code, input, bytes } satisfies Job, [port2]);
      });
      const took = performance.now() - started;
      return {
        output: new Uint8Array(await new Blob(output).arrayBuffer()),
        errors,
        end,
        milliseconds: took,
      };
    } finally {
      clearTimeout(timer);
      port1.close();
      if (!isReusable) {
        worker.terminate();
        this.worker = undefined;
      }
    }
  }
}
