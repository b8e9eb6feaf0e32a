// Makes web/dist from the sources, the WebAssembly in generated/, and the packages.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { PRECOMPILED } from "../src/runners/c/setup";
import { emit, hashedPaths, inputs } from "./hashing";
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
mkdirSync("generated/packs", { recursive: true });
const packs = {
  python: packFiles("pyodide", ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]),
  clang: packFiles("@yowasp/clang/gen", [
    ...["", "2", "3", "4"].map((part) => `llvm.core${part}.wasm`),
    "llvm-resources.tar",
  ]),
  header: [pack(PRECOMPILED.name, await precompiledHeader())],
};
const define = { PACKS: JSON.stringify(packs) };

await emit(["generated/packs/*.bin"], { outdir: "dist/packs" });
await emit(["generated/*.wasm"]);
// Pyodide and Clang name these for when they run under Node.js.
await emit(WORKERS, { define, external: ["node:*", "ws"] });
await emit(["src/runners/node/node-worker.ts"], {
  alias: NODE_MODULES,
  inject: ["src/runners/node/injected.ts"],
  // A program may print the name of a class.
  keepNames: true,
});
await emit(["src/editor.ts", "src/style.css"]);
await emit(["src/main.ts"]);
await emit(["src/start.ts"], { format: "iife" });
writeFileSync("generated/licences.txt", licences(inputs));
await emit(["generated/licences.txt"]);

const page = readFileSync("index.html", "utf8");
writeFileSync(
  "dist/index.html",
  page.replace(/(?<=(?:href|src)=")[^"]+/g, (path) => hashedPaths[path] ?? path),
);
