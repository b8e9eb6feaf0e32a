// The page's files have a hash in their names, which only the bundler knows.

declare const HASHED_PATHS: Record<string, string>;

/** Where the host has the file that the sources call `path`. */
export function hashed(path: string): string {
  return HASHED_PATHS[path] ?? path;
}
