import { del, set, values } from "idb-keyval";
import { messageOf } from "../../values/error-message";
import { importFile } from "./import-file";
import { KEPT_STORE as store, type KeptRecording } from "./kept";

/** The Recordings stored in this browser, newest first. This state, and any import, outlives the panel. */
class KeptRecordings {
  items = $state.raw<KeptRecording[]>([]);
  /** Deleted Recordings stay in the list until the page is left, so that no other row moves under the pointer. */
  deleted = $state.raw<KeptRecording[]>([]);
  /** The name of the file that is being read. */
  importing = $state<string>();
  problems = $state.raw<string[]>([]);

  readonly loaded = this.#withStorage(async () => {
    this.items = (await values<KeptRecording>(store)).sort((a, b) => b.keptAt - a.keptAt);
  });

  /** Imports the files, and returns the last one that has a call. A file that fails does not stop the others. */
  async import(files: File[]): Promise<KeptRecording | undefined> {
    let playable: KeptRecording | undefined;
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

  /** The list is updated only after the storage, so that whatever it shows survives a reload. */
  async add(kept: KeptRecording): Promise<void> {
    await this.loaded;
    await this.#withStorage(() => set(kept.id, kept, store));
    this.items = [kept, ...this.items];
  }

  async remove(kept: KeptRecording): Promise<void> {
    await this.#withStorage(() => del(kept.id, store));
    this.deleted = [...this.deleted, kept];
  }

  async restore(kept: KeptRecording): Promise<void> {
    await this.#withStorage(() => set(kept.id, kept, store));
    this.deleted = this.deleted.filter((other) => other !== kept);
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

export const keptRecordings = new KeptRecordings();
