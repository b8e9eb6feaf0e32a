// Precompiles <bits/stdc++.h>, which would take most of each build in the page.

import { commands } from "@yowasp/clang";
import { COMPILING, HEADERS, PRECOMPILED } from "../src/runners/c/setup";

export async function precompiledHeader(): Promise<Uint8Array> {
  const { source, name, standard } = PRECOMPILED;
  const precompiling = "-x c++-header -fpch-instantiate-templates -Xclang -fno-pch-timestamp";
  const args = [`-std=${standard}`, ...COMPILING, ...precompiling.split(" "), source, "-o", name];
  await commands.clang(undefined, {}, { fetchProgress() {} });
  const made = await commands["clang++"](args, HEADERS, { decodeASCII: false });
  return made?.[name] as Uint8Array;
}
