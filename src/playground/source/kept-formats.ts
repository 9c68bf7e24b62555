// What the playground puts in the browser's storage.
import type { Setup } from "../state/setup";

/** The database and store that hold each `KeptSetup` under its id. */
export const SETUPS = ["viewlab-setups", "setups"] as const;
export const PAGE_KEY = "viewlab-page";

export interface KeptSetup {
  setup: Setup;
  keptAt: number;
}

export interface KeptPage {
  version: 1;
  /** The id of the set-up that was on the stage. */
  id?: string;
  /** The run of `viewlab open` that served the page. */
  run?: number;
  host?: Setup["host"];
  speed?: number;
}
