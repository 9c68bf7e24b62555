import type { Draft } from "./contract";

export const MAX_DRAFTS = 200;
export const DRAFT_ID = /^[0-9a-f]{32}$/;

/**
 * Each call of the tool gets its own id, which only that call's result carries. This keeps diagrams and clients
 * apart. The source cannot do that, since two chats may draw the same diagram, and neither can a session, since the
 * HTTP server has none.
 */
export function newDraftId(): string {
  // `crypto.randomUUID` is not used, because a page served over plain HTTP does not have it.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The most recently saved drafts, in memory. */
export class Drafts {
  readonly #byId = new Map<string, Draft>();

  get(id: string): Draft | undefined {
    return this.#byId.get(id);
  }

  save(id: string, draft: Draft): void {
    if (draft.editedAt < (this.#byId.get(id)?.editedAt ?? 0)) return;
    this.#byId.delete(id);
    this.#byId.set(id, draft);
    const [oldest = ""] = this.#byId.keys();
    if (this.#byId.size > MAX_DRAFTS) this.#byId.delete(oldest);
  }
}
