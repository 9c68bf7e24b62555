import { messageOf } from "../../values/error-message";
import { stringAt } from "../../values/json";

/** What went wrong, as the page shows it. */
export interface Problem {
  text: string;
  /** A command that gets round it. */
  command?: string;
  /** What the user can do about it here, each by its button's label. */
  actions?: Record<string, () => unknown>;
}

export function problemOf(error: unknown): Problem {
  return { text: messageOf(error), command: stringAt(error, "command") };
}
