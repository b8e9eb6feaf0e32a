// The large files of Python and of Clang: downloaded with progress, and kept in the browser.

import start, { unpack } from "../../generated/unpack.js";
import { download } from "../download";
import { notLoaded } from "../errors";
import { hashed } from "../hashed";
import type { Packed } from "../types";
import { compile } from "./library";
import { once, tell } from "./serve";

/** The bundler fills this in. */
declare const PACKS: Record<"python" | "clang" | "header", Packed[]>;

type Content = Uint8Array<ArrayBuffer>;
type Contents = Map<string, Content>;

const startUnpacker = once(async () => start({ module_or_path: await compile("unpack_bg.wasm") }));

/** Gives the files of a pack by their names. */
export async function loadPack(pack: keyof typeof PACKS): Promise<Contents> {
  const files = PACKS[pack];
  const cache = await openCache();
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const load = async (file: Packed): Promise<[string, Content]> => {
    const { name, bytes, unpackedBytes } = file;
    const path = hashed(file.path);
    const kept = await cache?.match(path).then((response) => response?.blob());
    if (kept) done += bytes;
    const packed =
      kept ??
      (await download(path, (count) => tell({ kind: "download", done: (done += count), total })));
    const checked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    const brotli = await new Response(checked).arrayBuffer().catch(() => undefined);
    await startUnpacker();
    const content = brotli && unpack(new Uint8Array(brotli), unpackedBytes);
    if (!content) {
      await cache?.delete(path);
      throw notLoaded(path, "it is damaged");
    }
    // With no room for it, it is only downloaded again.
    if (!kept) await cache?.put(path, new Response(packed)).catch(() => undefined);
    return [name, content as Content];
  };
  return new Map(await Promise.all(files.map(load)));
}

/** Runs `load` with a `fetch` that gives `contents`, since that is how both packages ask for them. */
export async function withFiles<Result>(
  contents: Contents,
  load: () => Promise<Result>,
): Promise<Result> {
  const realFetch = self.fetch.bind(self);
  self.fetch = (url) => {
    const name = new Request(url).url.split("/").pop() ?? "";
    const content = contents.get(name);
    const headers = { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "" };
    return Promise.resolve(new Response(content, { status: content ? 200 : 404, headers }));
  };
  try {
    return await load();
  } finally {
    self.fetch = realFetch;
  }
}

/** A page on plain HTTP has no such cache, and is left with the browser's ordinary one. */
async function openCache(): Promise<Cache | undefined> {
  try {
    const cache = await caches.open(`minehint ${new URL(".", location.href).pathname}`);
    const current = Object.values(PACKS).flatMap((files) => files.map(({ path }) => hashed(path)));
    for (const request of await cache.keys()) {
      if (!current.some((path) => request.url.endsWith(path))) await cache.delete(request);
    }
    return cache;
  } catch {
    return undefined;
  }
}
