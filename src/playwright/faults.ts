import type { TraceFile } from "../report/saved";
import { escapeForTerminal } from "../report/terminal";
import { noErrors } from "../rules/runtime/no-errors";
import { responsive } from "../rules/runtime/responsive";
import { distinct } from "../values/lists";
import type { MountOptions } from "./options";
import type { CallView } from "./remote";

export interface Mounted {
  call: CallView;
  allowErrors: MountOptions["allowErrors"];
}

type Faults = NonNullable<TraceFile["findings"]>;

/**
 * The problems that fail a test without any assertion: uncaught errors and halts. They are returned as findings, so
 * that the playground can explain them with the matching rule.
 */
export async function faultsOf({ call, allowErrors }: Mounted): Promise<Faults> {
  const { errors, halt } = await call("faults");
  const allowed = (text: string): boolean =>
    allowErrors instanceof RegExp ? text.search(allowErrors) >= 0 : Boolean(allowErrors);
  const faults: Faults = errors
    .filter(({ message }) => !allowed(message))
    .map(({ message, at, index }) => ({
      rule: noErrors.id,
      level: "error",
      message: `Uncaught in the View${at ? `, at ${at}` : ""}: ${message}`,
      event: index,
    }));
  if (halt) faults.push({ rule: responsive.id, level: "error", message: halt });
  return distinct(faults, ({ message }) => message);
}

/**
 * Removes the stack of an error that no line of the test caused. Reporters would otherwise quote Viewlab's own code.
 */
export function stackless(error: Error): Error {
  return Object.assign(error, { stack: String(error) });
}

/** Builds an error that is safe to print to a terminal, since its lines may quote untrusted Views and servers. */
export function failure(lines: (string | undefined)[]): Error {
  return new Error(escapeForTerminal(lines.filter(Boolean).join("\n")));
}
