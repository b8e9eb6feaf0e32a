// The format files that the user has met. A file's id is its text, so equal files share their texts
// and no others do.
//
// The second release kept texts under `course`, `file` and `link`, whichever file that was. Such a
// slot becomes the id of the first file that comes by its way. No text is moved or rewritten for
// that, so neither full storage nor a tab of the old release can lose one.

import { keysAfter, recall, remember } from "./storage";
import { BOXES, hasTexts } from "./stored-texts";

const RECORD = "format-file.";
const SLOTS = ["course", "file", "link"] as const;

export type Origin = (typeof SLOTS)[number];

export interface FormatFile {
  id: string;
  name: string;
  source: string;
}

export function rememberFormatFile(origin: Origin, name: string, source: string): FormatFile {
  const equals = records().filter((file) => file.source === source);
  const ownsSlot = isUnclaimed(origin) || equals.some(({ id }) => id === origin);
  const id = ownsSlot ? origin : (equals[0]?.id ?? source);
  remember({ [RECORD + id]: JSON.stringify({ name, source }) });
  return { id, name, source };
}

/** With the slots whose file is not known yet, so that their texts can be reached meanwhile. */
export function recallFormatFiles(): FormatFile[] {
  const unclaimed = SLOTS.filter((slot) => hasTexts(slot) && isUnclaimed(slot));
  return [...records(), ...unclaimed.map((id) => ({ id, name: `An old ${id}`, source: "uva" }))];
}

/** The second release noted a file that it could not keep without its format, which was the last. */
export function migrateLostFiles(): void {
  for (const box of BOXES) {
    const name = recall(`file.${box}`);
    if (name === null) continue;
    const key = `file.${box}.${recall("format")}`;
    remember({ [key]: JSON.stringify({ name }), [`file.${box}`]: null });
  }
}

function records(): FormatFile[] {
  return keysAfter(RECORD)
    .sort()
    .map((id) => ({ ...(JSON.parse(recall(RECORD + id) ?? "{}") as FormatFile), id }));
}

function isUnclaimed(slot: Origin): boolean {
  return recall(RECORD + slot) === null && (hasTexts(slot) || recall("format") === slot);
}
