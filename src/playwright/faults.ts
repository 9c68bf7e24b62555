import type { TraceFile } from "../report/saved";
import { inertLines } from "../report/terminal";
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

/** What fails a test without its asking, as findings of the rules that the playground explains them with. */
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

/** For an error that no line of a test has caused. With its stack, reporters would quote Viewlab's own code. */
export function stackless(error: Error): Error {
  return Object.assign(error, { stack: String(error) });
}

/** Reporters print errors to a terminal, and these quote Views and servers. */
export function failure(lines: (string | undefined)[]): Error {
  return new Error(inertLines(lines.filter(Boolean).join("\n")));
}
