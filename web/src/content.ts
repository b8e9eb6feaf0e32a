// What a text box holds: a text, or a file that was opened.

/** A text area is slow with more than this, so a longer text stays out of it. */
export const LONGEST_SHOWN = 200_000;

export interface Content {
  /** It is empty for a file that cannot be shown. */
  text: string;
  /** An opened file, until it is edited. After a reload, a large one has only its name. */
  file?: { name: string; bytes?: Uint8Array<ArrayBuffer> };
}

export function fileContent(name: string, bytes: Uint8Array<ArrayBuffer>): Content {
  const text = bytes.length <= LONGEST_SHOWN ? new TextDecoder().decode(bytes) : "";
  // UTF-16 has these. Such a file is not shown, and is left to the library.
  const isText = !text.includes("\0");
  return { text: isText ? text.replace(/\r\n?/g, "\n") : "", file: { name, bytes } };
}

/** The exact bytes of an opened file, or else the text. */
export function sourceOf({ text, file }: Content): Blob | string {
  return file?.bytes ? new Blob([file.bytes]) : text;
}

export function isShown({ text, file }: Content): boolean {
  return !file?.bytes || text !== "";
}
