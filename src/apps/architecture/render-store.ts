export const KEPT_RENDERS = 20;

/** The latest SVGs that were too large to return inline. */
export class RenderStore {
  #renders = new Map<string, string>();

  /** The id is random, since over HTTP one store serves every client. */
  add(svg: string): string {
    const id = [...crypto.getRandomValues(new Uint8Array(10))]
      .map((byte) => byte.toString(16).padStart(2, "0"))
      .join("");
    this.#renders.set(id, svg);
    for (const expired of [...this.#renders.keys()].slice(0, -KEPT_RENDERS)) this.#renders.delete(expired);
    return id;
  }

  get(id: string): string | undefined {
    return this.#renders.get(id);
  }
}
