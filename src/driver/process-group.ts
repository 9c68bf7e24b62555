// Signals a program together with its descendants. Launchers such as npx start the real server as a child or
// grandchild.
import spawn from "cross-spawn";
import pidtree from "pidtree";

/** Options for `spawn`. A detached process leads a group that can be ended as a whole. */
export const AS_GROUP = { detached: process.platform !== "win32" };

/**
 * Returns whether the group still existed. Signal 0 only tests that. On Windows, any other signal kills at
 * once.
 */
export function signalGroup(pid: number | undefined, signal: NodeJS.Signals | 0): boolean {
  if (pid === undefined) return false;
  try {
    if (process.platform !== "win32") return process.kill(-pid, signal);
    if (signal === 0) return process.kill(pid, 0);
    return spawn.sync("taskkill", ["/pid", String(pid), "/t", "/f"]).status === 0;
  } catch {
    return false;
  }
}

/** The ids of a process and of all its descendants. A process that did not start has no id. */
export async function processTreeOf(pid: number | undefined): Promise<number[]> {
  return pid ? pidtree(pid, { root: true }) : [];
}
