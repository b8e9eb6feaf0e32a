// What every build has in common with the precompiled header, which `bundle/` makes.

import bitsHeader from "../../../../src/languages/stdc++.h";
import prelude from "./prelude.h";

export const COMPILING = `-O1 -Wall -DONLINE_JUDGE -fno-exceptions -fno-finite-loops -ferror-limit=5
  -idirafter include -gline-tables-only -fsanitize=array-bounds,null
  -fsanitize-coverage=func,trace-loads,trace-stores
  -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_SIGNAL`.split(/\s+/);

export const HEADERS = {
  "prelude.h": prelude,
  include: { bits: { "stdc++.h": bitsHeader } },
  "bits.h": '#include "prelude.h"\n#include <bits/stdc++.h>\n',
};

export const PRECOMPILED = { source: "bits.h", name: "bits.pch", standard: "gnu++17" };

const COMMENT = /\/\/(?:.*\\\r?\n)*.*|\/\*[^]*?\*\//g;
const BITS_FIRST = /^(?:\s*#\s*include\s*<\w+(?:\.h)?>)*\s*#\s*include\s*<bits\/stdc\+\+\.h>/;

/** A macro or any code above the include could change what the header means. */
export function canUsePrecompiled(standard: string, code: string): boolean {
  return standard === PRECOMPILED.standard && BITS_FIRST.test(code.replace(COMMENT, " "));
}
