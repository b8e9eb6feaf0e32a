// What the two workers with the library's WebAssembly have in common.

import { download } from "../download";
import { Failed, notLoaded } from "../errors";
import { hashed } from "../hashed";
import type { Refusal } from "../types";
import { once, serve } from "./serve";

type Job = (...values: never[]) => unknown;

/** The smallest module that uses a vector. */
const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

export async function bytes(text: Blob | string): Promise<Uint8Array> {
  return new Uint8Array(await new Blob([text]).arrayBuffer());
}

export function serveLibrary(
  file: string,
  start: (source: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
  jobs: Record<string, Job>,
): void {
  const refusing = (job: Job): Job => {
    return async (...values) => {
      try {
        return await job(...values);
      } catch (error) {
        // The library throws its errors as JSON.
        if (typeof error !== "string") throw error;
        throw new Failed({ kind: "refused", refusal: JSON.parse(error) as Refusal });
      }
    };
  };
  const entries = Object.entries(jobs).map(([name, job]) => [name, refusing(job)] as const);
  serve(
    Object.fromEntries(entries),
    once(async () => start({ module_or_path: await compile(file) })),
  );
}

export async function compile(file: string): Promise<WebAssembly.Module> {
  const probe = Uint8Array.from(atob(SIMD), (character) => character.charCodeAt(0));
  if (typeof WebAssembly === "undefined" || !WebAssembly.validate(probe)) {
    const reason = "This browser cannot run the page, which needs WebAssembly with SIMD.";
    throw new Failed({ kind: "broken", reason });
  }
  const path = hashed(file);
  const content = await (await download(path)).arrayBuffer();
  return WebAssembly.compile(content).catch((error: unknown) => {
    throw notLoaded(path, `the browser refuses it (${String(error)})`);
  });
}
