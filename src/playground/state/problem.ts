import { messageOf } from "../../values/error-message";
import { stringAt } from "../../values/json";

/** What went wrong, as the page shows it. */
export interface Problem {
  text: string;
  /** A shell command that works around the problem. */
  command?: string;
  /** What the user can do about the problem, keyed by button label. */
  actions?: Record<string, () => unknown>;
}

export function problemOf(error: unknown): Problem {
  return { text: messageOf(error), command: stringAt(error, "command") };
}
