// Calls into the worker that holds the library.

import type { Jobs } from "./engine-worker";
import type { Refusal } from "./types";

const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

export function ask<Job extends keyof Jobs>(
  job: Job,
  ...values: Parameters<Jobs[Job]>
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ job, values }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({
      data,
    }: MessageEvent<{ result: Awaited<ReturnType<Jobs[Job]>>; refusal?: Refusal }>) => {
      port1.close();
      if (data.refusal) reject(new Refused(data.refusal));
      else resolve(data.result);
    };
  });
}
