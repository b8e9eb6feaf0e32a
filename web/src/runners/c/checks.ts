// The memory checks of a C or C++ program, and what its crash would be on a judge's machine.

import type { Ending } from "../../types";
import type { Process } from "../process";

const SIGNALS = { illegal: 4, abort: 6, arithmetic: 8, segmentation: 11 };

/** The judge knows this name for a segmentation fault from the sanitizers. */
const SEGV = "SEGV";

/** Where the sanitizer's record of an array has its type, and where a type has its name. */
const ARRAY_TYPE = 12;
const INDEX_TYPE = 16;
const TYPE_NAME = 4;

/** The first word of an integer type has the logarithm of its width above this many bits. */
const LOG_WIDTH_SHIFT = 17;

/** The program has left an array. What a judge's machine would do from there on is not known. */
class StrayAccess extends Error {}

class NullPointer extends Error {}

export interface Crash extends Pick<Ending, "end" | "hasOverflowed" | "memoryError"> {
  /** What GCC's library would have said. */
  lastWords?: string;
}

/** A failed check ends the run, so that nothing after it is taken for another fault. */
export function checks(
  process: Process,
  memory: () => WebAssembly.Memory,
): WebAssembly.ModuleImports {
  const text = (address: number): string => {
    const bytes = new Uint8Array(memory().buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  };
  const word = (address: number): number =>
    new DataView(memory().buffer).getInt32(address >>> 0, true);
  return {
    __minehint_assertion: (message: number) => {
      throw new StrayAccess(text(message).replace(/^.* failed: |\n/g, ""));
    },
    __ubsan_handle_out_of_bounds: (array: number, index: number) => {
      const bits = 2 ** (word(word(array + INDEX_TYPE)) >>> LOG_WIDTH_SHIFT);
      const type = text(word(array + ARRAY_TYPE) + TYPE_NAME);
      // An index of 64 bits comes as its address.
      const value = bits > 32 ? word(index) : index;
      throw new StrayAccess(`index ${value} out of bounds for type ${type}`);
    },
    // WebAssembly has memory at the null pointer.
    __ubsan_handle_type_mismatch_v1: () => {
      throw new NullPointer();
    },
    system: (command: number) => (command ? process.shell(text(command)) : 0),
  };
}

/** `errors` is the end of what the program has written to standard error. */
export function crashOf(error: unknown, errors: string): Crash {
  if (!(error instanceof Error)) throw error;
  const places = error.stack?.matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g) ?? [];
  const addresses = [...places].map(([, address]) => Number(address));
  const crash = (signal: number, reason: string): Crash => ({
    end: `signal ${signal}`,
    memoryError: { reason, addresses },
  });

  if (error instanceof StrayAccess) {
    return { end: "stray-access", memoryError: { reason: error.message, addresses } };
  }
  if (error instanceof NullPointer) return crash(SIGNALS.segmentation, SEGV);
  if (/call stack|too much recursion/.test(error.message)) {
    return { ...crash(SIGNALS.segmentation, "stack-overflow"), hasOverflowed: true };
  }
  // The shim throws this when it is given a buffer that lies outside the memory.
  if (error instanceof RangeError) return crash(SIGNALS.segmentation, SEGV);
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  if (/by zero/.test(error.message)) return crash(SIGNALS.arithmetic, "division by zero");
  if (!/unreachable/i.test(error.message)) return crash(SIGNALS.segmentation, SEGV);

  const thrown = /(\w+) was thrown in -fno-exceptions mode/.exec(errors)?.[1];
  if (thrown) {
    const lastWords = `\nterminate called after throwing an instance of 'std::${thrown}'\n`;
    return { ...crash(SIGNALS.abort, `'std::${thrown}'`), lastWords };
  }
  const hasAborted = /\babort\b/.test(error.stack ?? "");
  return hasAborted ? crash(SIGNALS.abort, "ABRT") : { end: `signal ${SIGNALS.illegal}` };
}
