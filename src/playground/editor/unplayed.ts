import { hash } from "../../values/hash";

const keyOf = (id: string, base: string): string => `viewlab-unplayed-2:${id}:${hash(base)}`;

/** Text that has been typed but not yet played, keyed by the text that it started from. It lasts as long as the tab. */
export const unplayed = {
  read(id: string, base: string): string | undefined {
    try {
      return sessionStorage.getItem(keyOf(id, base)) ?? undefined;
    } catch {
      return undefined;
    }
  },
  keep(id: string, base: string, text: string): void {
    try {
      sessionStorage.setItem(keyOf(id, base), text);
    } catch {
      // Storage is unavailable or full. The text is still in the editor.
    }
  },
};
