// How the texts of a job are stored, under the id of their format.

import { type Content, fileContent, LONGEST_SHOWN } from "./content";
import { type Entries, recall, remember } from "./storage";

export const BOXES = ["input", "check-input", "check-output"] as const;

export type BoxId = (typeof BOXES)[number];
export type Texts<Box extends BoxId> = Record<Box, Content>;

/** `undo.` starts the keys of the step that Undo brings back after a reload. */
type Prefix = "" | "undo.";

interface StoredFile {
  name: string;
  base64?: string;
}

export function hasTexts(formatId: string): boolean {
  return BOXES.some((box) => recall(`${box}.${formatId}`) !== null);
}

/** Gives nothing if no box has a stored text. Otherwise `initial` fills those that have none. */
export function recallTexts<Box extends BoxId>(
  formatId: string,
  initial: Texts<Box>,
  prefix: Prefix = "",
): Texts<Box> | undefined {
  const found = Object.keys(initial)
    .map((box) => [box, recallContent(`${prefix}${box}.${formatId}`)] as const)
    .filter(([, content]) => content);
  return found.length > 0 ? { ...initial, ...Object.fromEntries(found) } : undefined;
}

export function rememberTexts<Box extends BoxId>(
  formatId: string,
  present: Texts<Box>,
  previous: Texts<Box> | undefined,
): void {
  const boxes = Object.keys(present) as Box[];
  const all = boxes.flatMap((box) => [
    entries(`${box}.${formatId}`, present[box]),
    entries(`undo.${box}.${formatId}`, previous?.[box]),
  ]);
  remember(Object.assign({}, ...all) as Entries);
}

export function areStoredAlike<Box extends BoxId>(one: Texts<Box>, other: Texts<Box>): boolean {
  const stored = (content: Content): string => JSON.stringify(entries("", content));
  return (Object.keys(one) as Box[]).every((box) => stored(one[box]) === stored(other[box]));
}

function entries(key: string, content: Content | undefined): Entries {
  const file = content?.file;
  const bytes = file?.bytes && file.bytes.length <= LONGEST_SHOWN ? file.bytes : undefined;
  const base64 = bytes && btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return {
    [key]: content?.text ?? null,
    [`file.${key}`]: file ? JSON.stringify({ name: file.name, base64 } satisfies StoredFile) : null,
  };
}

function recallContent(key: string): Content | undefined {
  const [text, file] = [recall(key), recall(`file.${key}`)];
  if (file === null) return text === null ? undefined : { text };
  const { name, base64 } = JSON.parse(file) as StoredFile;
  if (base64 === undefined) return { text: text ?? "", file: { name } };
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const content = fileContent(name, bytes);
  // A tab with an older release changes the text alone.
  return content.text === text ? content : { text: text ?? "" };
}
