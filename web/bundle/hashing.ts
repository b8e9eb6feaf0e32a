// Writes the files of web/dist with a hash of their content in their names, so that no browser
// mixes its cached files with those of a newer build.

import { relative } from "node:path";
import { build, type BuildOptions } from "esbuild";

/** The path in web/dist of each file so far, by that path without its hash. */
export const hashedPaths: Record<string, string> = {};

/** The files that have gone into them. */
export const inputs: string[] = [];

/** A script can name the files of earlier calls, and its own hash then changes with theirs. */
export async function emit(entryPoints: string[], options: BuildOptions = {}): Promise<void> {
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    outdir: "dist",
    entryNames: "[name]-[hash]",
    logLevel: "warning",
    loader: {
      ".py": "text",
      ".c": "text",
      ".h": "text",
      ".bin": "copy",
      ".txt": "copy",
      ".wasm": "copy",
    },
    ...options,
    define: { HASHED_PATHS: JSON.stringify(hashedPaths), ...options.define },
    metafile: true,
  });
  inputs.push(...Object.keys(metafile.inputs));
  for (const output of Object.keys(metafile.outputs)) {
    const path = relative("dist", output);
    hashedPaths[path.replace(/-\w+(?=\.\w+$)/, "")] = path;
  }
}
