// Fetches a file of the page, and gives up on a host that has stopped sending.

import { notLoaded } from "./errors";

export const SILENCE_SECONDS = 30;

/** Gives `null` if the host has no such file. */
export async function downloadIfThere(
  path: string,
  { onBytes, cache }: { onBytes?: (count: number) => void; cache?: RequestCache } = {},
): Promise<Blob | null> {
  const stop = new AbortController();
  const wait = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => stop.abort(), 1000 * SILENCE_SECONDS);
  let timer = wait();
  try {
    const response = await fetch(path, { signal: stop.signal, cache });
    // Some hosts send their front page in place of a missing file.
    const isPage = response.ok && response.headers.get("Content-Type")?.startsWith("text/html");
    if (isPage && response.redirected) throw new Error("the host leads to another page instead");
    if (isPage || response.status === 404) return null;
    if (!response.ok) throw new Error(`the host answers with the status ${response.status}`);
    const reader = response.body?.getReader();
    const chunks: BlobPart[] = [];
    for (let part; (part = await reader?.read()) && !part.done;) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(part.value);
      onBytes?.(part.value.length);
    }
    return new Blob(chunks);
  } catch (error) {
    if (stop.signal.aborted) throw notLoaded(path, `nothing came for ${SILENCE_SECONDS} seconds`);
    throw notLoaded(
      path,
      error instanceof TypeError ? "the connection failed" : (error as Error).message,
    );
  } finally {
    clearTimeout(timer);
  }
}

export async function download(path: string, onBytes?: (count: number) => void): Promise<Blob> {
  const file = await downloadIfThere(path, { onBytes });
  if (!file) throw notLoaded(path, "the host does not have it");
  return file;
}
