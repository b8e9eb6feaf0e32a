// Runs a built C or C++ program. Each run has a new instance, and so a clean state.

import {
  ConsoleStdout,
  Directory,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";
import type { Wanted } from "../../types";
import { serve } from "../../workers/serve";
import { type Files, FOLDER, Process } from "../process";
import { checks, crashOf } from "./checks";
import type { Executable } from "./executable";

class Input extends OpenFile {
  constructor(private readonly process: Process) {
    super(new File(new TextEncoder().encode(process.wanted.standardInput)));
  }

  override fd_read(size: number): ReturnType<OpenFile["fd_read"]> {
    if (this.file_pos === 0n) this.process.noteInputRead();
    return super.fd_read(size);
  }
}

function folderAt(root: Directory, path: string): Directory {
  const enter = (folder: Directory, name: string): Directory => {
    const inner = folder.contents.get(name) ?? folder.create_entry_for_path(name, true).entry;
    return inner instanceof Directory ? inner : folder;
  };
  return path.split("/").filter(Boolean).reduce(enter, root);
}

function filesIn(node: Inode | undefined, path: string): Files {
  if (node instanceof File) return [[path, node.data]];
  const entries = node instanceof Directory ? [...node.contents] : [];
  return entries.flatMap(([name, inner]) => filesIn(inner, `${path}/${name}`));
}

let compiled: { id: number; module: WebAssembly.Module } | undefined;

/** Returns that the worker is fit for another run. */
async function run({ bytes, id }: Executable, wanted: Wanted): Promise<true> {
  if (compiled?.id !== id) compiled = { id, module: await WebAssembly.compile(bytes) };
  const process = new Process(wanted);
  const input = new Input(process);
  const root = new PreopenDirectory("/", new Map());
  process.folders.forEach((folder) => folderAt(root.dir, folder));
  for (const [path, content] of [...process.files, ["/dev/stdin", input.file.data] as const]) {
    const slash = path.lastIndexOf("/");
    folderAt(root.dir, path.slice(0, slash)).contents.set(path.slice(slash + 1), new File(content));
  }
  process.listFiles = () => filesIn(root.dir.contents.get("home"), "/home");

  const streams = [
    input,
    new ConsoleStdout((bytes) => process.write(bytes)),
    new ConsoleStdout((bytes) => process.writeError(bytes)),
  ];
  const wasi = new WASI(["program", ...wanted.args], [`PWD=${FOLDER}`], [...streams, root], {
    debug: false,
  });
  const memory = (): WebAssembly.Memory => wasi.inst.exports.memory;
  const instance = await WebAssembly.instantiate(compiled.module, {
    wasi_snapshot_preview1: wasi.wasiImport,
    env: checks(process, memory),
  });
  process.start();
  try {
    const status = wasi.start(instance as Parameters<WASI["start"]>[0]);
    process.end(String(status & 0xff));
  } catch (error) {
    const { end, hasOverflowed, memoryError, lastWords } = crashOf(error, process.errors);
    if (lastWords) process.writeError(lastWords);
    process.end(end, {
      hasOverflowed,
      memoryError: wanted.isChecked ? memoryError : undefined,
    });
  }
  return true;
}

// The library's own calls lie above the program's.
Error.stackTraceLimit = 40;

serve({ run });
