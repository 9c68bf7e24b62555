import { createStore, del, set, values } from "idb-keyval";
import { messageOf } from "../../recording/json";
import { importFile } from "./import-file";
import type { Kept } from "./kept";

const store = createStore("viewlab-recordings", "kept");

/** The Recordings that this browser keeps, newest first. It outlives the panel, and so does an import. */
class Shelf {
  items = $state.raw<Kept[]>([]);
  /** The name of the file that is being read. */
  importing = $state<string>();
  problems = $state.raw<string[]>([]);

  constructor() {
    void this.#withStorage(async () => {
      const stored = await values<Kept>(store);
      this.items = [...this.items, ...stored.sort((a, b) => b.keptAt - a.keptAt)];
    });
  }

  /** Gives the last file that holds a call. A file that fails does not hold up the others. */
  async import(files: File[]): Promise<Kept | undefined> {
    let playable: Kept | undefined;
    this.problems = [];
    for (const file of files) {
      this.importing = file.name;
      try {
        const kept = await importFile(file);
        if (kept.calls.length === 0) throw new Error(kept.problem);
        await this.add((playable = kept));
      } catch (error) {
        this.problems = [...this.problems, `${file.name}: ${messageOf(error)}`];
      }
    }
    this.importing = undefined;
    return playable;
  }

  add(kept: Kept): Promise<void> {
    this.items = [kept, ...this.items];
    return this.#withStorage(() => set(kept.id, kept, store));
  }

  remove(kept: Kept): Promise<void> {
    this.items = this.items.filter((other) => other !== kept);
    return this.#withStorage(() => del(kept.id, store));
  }

  async #withStorage(use: () => Promise<void>): Promise<void> {
    try {
      await use();
    } catch (error) {
      const advice = "Download what you want to keep.";
      this.problems = [`This browser's storage is not available: ${messageOf(error)} ${advice}`];
    }
  }
}

export const shelf = new Shelf();
