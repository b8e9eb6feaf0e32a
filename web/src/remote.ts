// The page's side of a worker. `workers/serve.ts` is the other.

import { SILENCE_SECONDS } from "./download";
import { Failed, notLoaded } from "./errors";
import { hashed } from "./hashed";
import type { Message, Update } from "./types";

type Jobs = Record<string, (...values: never[]) => unknown>;

/** A script gives no sign while it loads, so a slow line needs more time than a download does. */
export const START_SECONDS = 2 * SILENCE_SECONDS;

export class Remote<Own extends Jobs> {
  onUpdate: (update: Update) => void = () => undefined;
  private worker: Worker | undefined;
  private starting: ReturnType<typeof setTimeout> | undefined;
  private readonly waiting = new Map<
    number,
    Pick<PromiseWithResolvers<unknown>, "resolve" | "reject">
  >();
  private asked = 0;

  constructor(private readonly file: string) {}

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  /** Starts the worker if it is not running. */
  ask<Job extends keyof Own>(
    job: Job,
    ...values: Parameters<Own[Job]>
  ): Promise<Awaited<ReturnType<Own[Job]>>> {
    const id = ++this.asked;
    return new Promise<unknown>((resolve, reject) => {
      (this.worker ??= this.start()).postMessage({ id, job, values });
      this.waiting.set(id, { resolve, reject });
    }) as Promise<Awaited<ReturnType<Own[Job]>>>;
  }

  /** Ends the worker, whatever it is doing. Its open jobs fail with `reason`. */
  stop(reason: unknown = new Error("stopped")): void {
    clearTimeout(this.starting);
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.forEach(({ reject }) => reject(reason));
    this.waiting.clear();
  }

  private start(): Worker {
    const path = hashed(this.file);
    const worker = new Worker(path, { type: "module" });
    const fail = (why: string): void => this.stop(notLoaded(path, why));
    this.starting = setTimeout(fail, 1000 * START_SECONDS, `it took over ${START_SECONDS} seconds`);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker !== this.worker) return;
      if (event.message) this.stop(new Error(event.message));
      else fail("the connection failed, or the host does not give it as JavaScript");
    };
    worker.onmessageerror = () => this.stop(new Error(`a message of ${path} was lost`));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.worker) return;
      clearTimeout(this.starting);
      if (data.kind === "update") this.onUpdate(data.update);
      if (data.kind !== "result" && data.kind !== "trouble") return;
      const job = this.waiting.get(data.id);
      this.waiting.delete(data.id);
      if (data.kind === "result") return job?.resolve(data.result);
      const error = new Failed(data.trouble);
      job?.reject(error);
      // A worker may hold on to its failure, so the next try gets a new one.
      if (data.trouble.kind === "broken") this.stop(error);
    };
    return worker;
  }
}
