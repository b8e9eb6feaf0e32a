// Where Clang for WebAssembly differs from the GCC of a judge.

import type { Program } from "../../types";
import { atLine } from "../reasons";

/** GCC lets these pass, with a warning at most. */
const FORGIVEN_IN_C = [
  "implicit-int",
  "implicit-function-declaration",
  "int-conversion",
  "incompatible-pointer-types",
  "incompatible-function-pointer-types",
  "return-mismatch",
];
const FORGIVEN_IN_CPP = ["register", "c++11-narrowing", "reserved-user-defined-literal"];

const NEEDS_CPP_20 =
  /'(ranges|views|span|ssize|contains|starts_with|ends_with|erase_if|concept|requires)'|'auto' not allowed in function prototype/;
const NEEDS_OLDER_CPP = /is ambiguous|'(random_shuffle|auto_ptr|bind2nd)'|dynamic exception/;

/** GCC takes `int a[n] = {0}`. For Clang, a second variable in that declaration clears it. */
const ZEROED_ARRAY = /(\w+)((?:\s*\[[^\]]*\])+)\s*=?\s*\{[{\s]*(?:0|false|'\\0')?[,\s}]*\}/g;
const CLEARED_ARRAY = "$1$2, *__$1 = (decltype(__$1))__builtin_memset($1, 0, sizeof $1)";

interface Difference {
  /** Matches the compiler's messages. */
  sign: RegExp;
  /** Has to match the source too. */
  code?: RegExp;
  only?: "c" | "cpp";
  /** `$` stands for what the sign has captured. */
  reason: string;
}

/** Errors in a source that GCC may well build. */
const DIFFERENCES: Difference[] = [
  { sign: /with exceptions disabled/, reason: "It uses exceptions, which the page's C++ lacks." },
  { sign: /'(.+)' file not found/, reason: "It includes $, which the page does not have." },
  {
    sign: /(?:undeclared \w+|named|type name) '(__\w+|\w+_s|print(?:ln)?|format)'/,
    only: "cpp",
    reason: "It uses $, which only some compilers have.",
  },
  {
    sign: /error: .*(?:WASI|wasm|not yet supported)/,
    reason: "It needs more of a system than a browser has.",
  },
  {
    sign: /error: (?:reference to|redefinition of|conflicting types for) '(\w+)'(?:(?!error:)[^])*\n\/usr\//,
    reason: "The name $ is taken by the page's library. Rename yours, and the page can build it.",
  },
  {
    sign: /variable-sized object may not be initialized/,
    only: "cpp",
    reason: "It gives values to an array whose size is a variable, which Clang refuses.",
  },
  {
    sign: /a type specifier is required.*\n.*\bmain\b|undefined symbol: main$|parameter of 'main'/m,
    code: /\bmain\s*\(/,
    reason: "Its main is not declared as int main(), which Clang insists on.",
  },
  {
    sign: /previous implicit declaration|function signature mismatch/,
    reason: "It calls a function before that is declared. Declare each function above its use.",
  },
  {
    // A missing brace looks the same, but is also missed at the end.
    sign: /^(?![^]*expected '}')[^]*function definition is not allowed here/,
    only: "c",
    reason: "It defines a function inside another, which only GCC takes.",
  },
  {
    sign: /undefined symbol: (?!main$)(std::.*|\w+)$/m,
    reason: "It uses $. If that is no typing mistake, the page's library lacks it.",
  },
  { sign: /memory too small|is too large/, reason: "Its arrays are larger than a browser allows." },
];

/**
 * Warnings such as "format specifies type 'long long *' but the argument has type 'long *'". A `long`
 * has 32 bits here and 64 at a judge, so the mismatch may be harmless on just one of them.
 */
const OTHER_WIDTH =
  /warning: format specifies type (?:'(?:unsigned )?long long' |.*'(?:unsigned )?long \*')/;

/** With this, a header of libc++ brings no more of the others than it needs. */
export const STRICT_INCLUDES = "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES";

export interface Attempt {
  standard: string;
  code: string;
}

export function isCpp({ file }: Program): boolean {
  return file.endsWith(".cpp");
}

export function firstAttempt(program: Program): Attempt {
  return { standard: isCpp(program) ? "gnu++17" : "gnu11", code: program.code };
}

export function leniency(program: Program): string[] {
  const forgiven = isCpp(program) ? FORGIVEN_IN_CPP : FORGIVEN_IN_C;
  return forgiven.map((warning) => `-Wno-error=${warning}`);
}

/** Another way to build, if `messages` point to one. */
export function nextAttempt({ standard, code }: Attempt, messages: string): Attempt | undefined {
  const errors = messages.match(/error: .*/g)?.join("\n") ?? "";
  if (standard === "gnu11") {
    return /'(bool|true|false|nullptr)'/.test(errors) ? { standard: "gnu2x", code } : undefined;
  }
  const places = messages.matchAll(/:(\d+):\d+: error: variable-sized object/g);
  const lines = new Set([...places].map(([, line]) => Number(line) - 1));
  const emptied = code
    .split("\n")
    .map((line, at) => (lines.has(at) ? line.replace(ZEROED_ARRAY, CLEARED_ARRAY) : line))
    .join("\n");
  if (emptied !== code) return { standard, code: emptied };
  if (standard !== "gnu++17") return undefined;
  if (NEEDS_CPP_20.test(errors)) return { standard: "gnu++20", code };
  return NEEDS_OLDER_CPP.test(errors) ? { standard: "gnu++11", code } : undefined;
}

/** Why the page gives no verdict on a source that was built with `warnings`. */
export function whyRunsDiffer(warnings: string): string | undefined {
  if (!OTHER_WIDTH.test(warnings)) return undefined;
  return (
    "A format such as %ld does not fit its variable on the page, where long is shorter than at a " +
    "judge. Use int with %d, or long long with %lld, and the page can run it."
  );
}

/** Why the page gives no verdict on a source that has failed with `messages`. */
export function whyNoVerdict(program: Program, messages: string): string | undefined {
  for (const { sign, code, only, reason } of DIFFERENCES) {
    const applies =
      (!only || program.file.endsWith(`.${only}`)) && (code?.test(program.code) ?? true);
    const found = applies && sign.exec(messages);
    if (!found) continue;
    const [, name = ""] = found;
    const words = reason.replace("$", () => name);
    return atLine(words, lineNaming(name, program, messages));
  }
  return undefined;
}

/** The linker gives no line, but the compiler has warned of a name that is not declared. */
function lineNaming(name: string, { file }: Program, messages: string): number | undefined {
  const isAbout = (text: string): boolean =>
    text.startsWith(`${file}:`) && text.includes(`'${name}'`);
  const message = messages.split("\n").find(isAbout);
  return message ? parseInt(message.slice(file.length + 1)) : undefined;
}
