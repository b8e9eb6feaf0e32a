// The ways in which a job fails. They are plain data, so that a worker can pass them on.

import type { RefusalJson as Refusal } from "../generated/answers.js";

export type Trouble =
  /** The library refuses an input or a format. */
  | { kind: "refused"; refusal: Refusal }
  /** The program needs something that the page lacks. `messages` are a compiler's. */
  | { kind: "cannot-run"; reason: string; messages?: string }
  /** The page itself has failed. */
  | { kind: "broken"; reason: string };

export class Failed extends Error {
  constructor(readonly trouble: Trouble) {
    super(trouble.kind === "refused" ? trouble.refusal.message : trouble.reason);
  }
}

export function cannotRun(reason: string, messages?: string): Failed {
  return new Failed({ kind: "cannot-run", reason, messages });
}

export function notLoaded(file: string, why: string): Failed {
  const reason = `The page's file ${file} could not be loaded: ${why}.`;
  return new Failed({ kind: "broken", reason });
}

export function troubleOf(error: unknown): Trouble {
  if (error instanceof Failed) return error.trouble;
  return { kind: "broken", reason: `The page has failed: ${String(error)}` };
}
