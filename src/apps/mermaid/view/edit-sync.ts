import type { Draft } from "../contract";
import { fenced } from "../source";
import type { Host } from "./host";

const DEBOUNCE_MS = 500;

/** Carries the user's edits out of the View: to the model's context, and to the server as a draft. */
export class EditSync {
  readonly #host: Host;
  readonly #inFlight = new Set<Promise<unknown>>();
  #draftId?: string;
  #unsaved?: Draft;
  #unsentContext?: string;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(host: Host) {
    this.#host = host;
  }

  /**
   * Returns the draft that an earlier mount saved. If the user made edits before the id was known, they are saved
   * instead.
   */
  async attach(draftId: string): Promise<string | undefined> {
    if (draftId === this.#draftId) return undefined;
    this.#draftId = draftId;
    if (this.#unsaved) return void this.flush();
    const code = await this.#host.loadDraft(draftId);
    return draftId === this.#draftId ? code : undefined;
  }

  /** Call this when another diagram replaces the current one, so that its edits are not saved to the current draft. */
  detach(): void {
    void this.flush();
    this.#draftId = this.#unsaved = undefined;
  }

  edited(code: string, title: string): void {
    this.#unsaved = { code, editedAt: Date.now() };
    this.tellModel(code, title);
  }

  tellModel(code: string, title: string): void {
    this.#unsentContext = `The user edited the diagram "${title}". Its source is now:\n\n${fenced(code)}`;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.flush(), DEBOUNCE_MS);
  }

  /** Sends what is waiting at once, and resolves when the host has answered all that was sent. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    const [draftId, draft, news] = [this.#draftId, this.#unsaved, this.#unsentContext];
    if (draftId && draft) this.#track(this.#save(draftId, draft));
    if (news) this.#track(this.#host.tellModel(news));
    this.#unsentContext = undefined;
    await Promise.all(this.#inFlight);
  }

  /** A draft stays unsaved until the server has it, so the next flush tries again. */
  async #save(draftId: string, draft: Draft): Promise<void> {
    const saved = await this.#host.saveDraft(draftId, draft);
    if (saved && this.#unsaved === draft) this.#unsaved = undefined;
  }

  #track(request: Promise<unknown>): void {
    this.#inFlight.add(request);
    void request.then(() => this.#inFlight.delete(request));
  }
}
