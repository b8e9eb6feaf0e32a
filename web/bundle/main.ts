// Makes web/dist from the sources, the WebAssembly in generated/, and the packages.

import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";
import { PRECOMPILED } from "../src/runners/c/setup";
import { precompiledHeader } from "./header";
import { licences } from "./licences";
import { pack, packFiles } from "./packs";

const WORKERS = [
  "src/workers/answers-worker.ts",
  "src/workers/judge-worker.ts",
  "src/runners/c/compiler-worker.ts",
  "src/runners/c/wasi-worker.ts",
  "src/runners/python/python-worker.ts",
];

/** The packages that stand in for the modules of Node.js. */
const NODE_MODULES = {
  "node:buffer": "buffer",
  "node:events": "events",
  "node:path": "path-browserify",
  "node:stream": "readable-stream",
  "node:string_decoder": "string_decoder",
  "node:url": "./src/runners/node/url.ts",
  process: "./src/runners/node/basics.ts",
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/packs", { recursive: true });
const packs = {
  python: packFiles("pyodide", ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]),
  clang: packFiles("@yowasp/clang/gen", [
    ...["", "2", "3", "4"].map((part) => `llvm.core${part}.wasm`),
    "llvm-resources.tar",
  ]),
  header: [pack(PRECOMPILED.name, await precompiledHeader())],
};

const common = {
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  outdir: "dist",
  entryNames: "[name]",
  logLevel: "warning",
  loader: { ".py": "text", ".c": "text", ".h": "text" },
  define: { PACKS: JSON.stringify(packs) },
} satisfies BuildOptions;
const results = await Promise.all([
  build({ ...common, entryPoints: ["src/start.ts"], format: "iife" }),
  build({ ...common, entryPoints: ["src/main.ts", "src/style.css"], splitting: true }),
  // Pyodide and Clang name these for when they run under Node.js.
  build({ ...common, entryPoints: WORKERS, external: ["node:*", "ws"] }),
  build({
    ...common,
    entryPoints: ["src/runners/node/node-worker.ts"],
    alias: NODE_MODULES,
    inject: ["src/runners/node/injected.ts"],
    // A program may print the name of a class.
    keepNames: true,
  }),
]);

copyFileSync("index.html", "dist/index.html");
for (const name of ["answers_bg.wasm", "judge_bg.wasm", "unpack_bg.wasm"]) {
  copyFileSync(`generated/${name}`, `dist/${name}`);
}
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync("dist/licences.txt", licences(inputs));
