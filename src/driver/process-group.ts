// A program and all that it starts. Launchers such as npx put the real server a level or two down.
import spawn from "cross-spawn";

/** For `spawn`. Detached, a process leads a group that can be ended as a whole. */
export const AS_GROUP = { detached: process.platform !== "win32" };

/** Says whether the group was still there. Signal 0 only asks. On Windows, any other ends it at once. */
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
