// What the page keeps in the browser. docs/page.md lists the keys.
//
// All tabs share `localStorage`. Each also has the state of its history entry, which outlives a
// reload even where storage is full or switched off.

import { byId } from "./dom";

/** `null` forgets. */
export type Entries = Record<string, string | null>;

const PREFIX = "minehint.";

const tab: { own: Entries; refused: Entries } = {
  own: {},
  refused: {},
  ...(history.state as object | null),
};

// Back and Forward lead to an entry with an older state.
addEventListener("popstate", saveTab);

export function recall(key: string): string | null {
  return key in tab.refused ? (tab.refused[key] ?? null) : stored(key);
}

/** Stores all of `entries` or none. What storage refuses stays with this tab. */
export function remember(entries: Entries): void {
  const refusedBefore = Object.keys(tab.refused).length;
  if (store(entries)) Object.keys(entries).forEach((key) => delete tab.refused[key]);
  else Object.assign(tab.refused, entries);
  const refused = Object.keys(tab.refused).length;
  byId("not-kept", HTMLElement).hidden = refused === 0;
  if (refused > 0 || refusedBefore > 0) saveTab();
}

/** The rest of each key that starts with `start`. */
export function keysAfter(start: string): string[] {
  const keys = new Set([...storedKeys(), ...Object.keys(tab.refused)]);
  return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

export function recallInTab(key: string): string | null {
  return tab.own[key] ?? null;
}

export function rememberInTab(key: string, value: string | null): void {
  tab.own[key] = value;
  saveTab();
}

/** A tab keeps its own choice, and a new tab starts with the last one that was made. */
export function recallChoice(key: string): string | null {
  return recallInTab(key) ?? recall(key);
}

export function rememberChoice(key: string, value: string): void {
  remember({ [key]: value });
  rememberInTab(key, value);
}

/** Calls `look` whenever another tab may have stored something. */
export function onOtherTab(look: () => void): void {
  // A tab that the browser has put to sleep misses the first of these.
  for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, look);
}

function stored(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function storedKeys(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

function store(entries: Entries): boolean {
  const put = (key: string, value: string | null): void =>
    value === null
      ? localStorage.removeItem(PREFIX + key)
      : localStorage.setItem(PREFIX + key, value);
  const replaced: [string, string | null][] = [];
  try {
    for (const [key, value] of Object.entries(entries)) {
      const old = stored(key);
      put(key, value);
      replaced.push([key, old]);
    }
    return true;
  } catch {
    // Taken back in reverse, the old values are sure to fit.
    replaced.reverse().forEach(([key, old]) => put(key, old));
    return false;
  }
}

function saveTab(): void {
  try {
    history.replaceState(tab, "");
  } catch {
    // A browser limits how often this is done. The next call saves everything again.
  }
}
