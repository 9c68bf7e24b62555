import type { Problem } from "./problem";
import type { Setup } from "./setup";

type Shown =
  | { name: "share" }
  /** `unreached` is a server that could not be reached. The dialog then shows its address, and reuses its set-up. */
  | { name: "open"; unreached?: { setup: Setup; problem: Problem } };

class Dialog {
  shown = $state.raw<Shown>();
}

/** The header's dialog, which a failed connection can also open. */
export const dialog = new Dialog();
