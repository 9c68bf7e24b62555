import { escapeForTerminal } from "../report/terminal";

/** Writes to standard error, so that standard output holds only the result. */
export function warn(text: string): void {
  process.stderr.write(`${escapeForTerminal(text)}\n`);
}

let isRead = true;

export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

/** Whether anything is still reading standard output. */
export function hasReader(): boolean {
  return isRead;
}

/** A reader such as `head` may stop early. The command goes on, writes its files and exits as it would have. */
export function surviveClosedOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    if (isRead && code !== "EPIPE") {
      warn(`Could not write to standard output: ${message}`);
      process.on("exit", () => (process.exitCode ||= 2));
    }
    isRead = false;
  });
}

/**
 * Returns a signal that aborts on Ctrl-C, SIGTERM or SIGHUP, so that the command can stop what it has started
 * before it exits. A second interruption exits at once.
 */
export function interruption(): AbortSignal {
  const aborter = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () =>
      aborter.signal.aborted ? process.exit(2) : aborter.abort(new Error("Interrupted.")),
    );
  }
  return aborter.signal;
}
