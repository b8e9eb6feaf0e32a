// The large files are compressed here, since a plain host would send them as they are.

import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import type { Packed } from "../src/types";

/** The higher qualities take minutes. */
const BROTLI = { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 24 };

export function packFiles(folder: string, names: string[]): Packed[] {
  return names.map((name) => pack(name, readFileSync(`node_modules/${folder}/${name}`)));
}

export function pack(name: string, content: Uint8Array): Packed {
  // Brotli has no checksum, so gzip is put around it for its own.
  const packed = gzipSync(brotliCompressSync(content, { params: BROTLI }), { level: 0 });
  // Some hosts would make the browser unpack a file that ends in .gz.
  const path = `packs/${name}.bin`;
  writeFileSync(`generated/${path}`, packed);
  return { name, path, bytes: packed.length, unpackedBytes: content.length };
}
