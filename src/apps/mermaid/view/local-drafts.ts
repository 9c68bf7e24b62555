// Keeps edits in the View's own storage, keyed by the source that the model wrote, for a call that has no draft id.

const KEY = "mermaid-drafts-1";
const MAX_DRAFTS = 20;

type Entry = [original: string, edited: string];

export function readLocalDraft(original: string): string | undefined {
  return entries().find(([source]) => source === original)?.[1];
}

/** Without `edited`, the draft is removed. */
export function keepLocalDraft(original: string, edited: string | undefined): void {
  const kept = entries().filter(([source]) => source !== original);
  if (edited !== undefined) kept.push([original, edited]);
  try {
    localStorage.setItem(KEY, JSON.stringify(kept.slice(-MAX_DRAFTS)));
  } catch {
    // The sandbox has no storage, or it is full. The edit is still on screen.
  }
}

function entries(): Entry[] {
  try {
    const stored: unknown[] = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return stored.filter((entry): entry is Entry => Array.isArray(entry) && typeof entry[1] === "string");
  } catch {
    return [];
  }
}
