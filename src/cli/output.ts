import { once } from "node:events";
import { inertLines } from "../report/terminal";

/** To standard error, which leaves standard output to the result. */
export function warn(text: string): void {
  process.stderr.write(`${inertLines(text)}\n`);
}

export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Aborts on Ctrl-C and its kin, in place of ending the process, so that what it started can be ended first. */
export function interruption(): AbortSignal {
  const aborter = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () =>
      aborter.signal.aborted ? process.exit(2) : aborter.abort(new Error("Interrupted.")),
    );
  }
  return aborter.signal;
}
