import { spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * The script reads the id of a process group, and then waits for its input to close, which happens however
 * this process ends. It then kills the group and removes the folder. The pause lets the group finish writing.
 */
const CLEAN_UP_WHEN_ORPHANED =
  'read group; read end; kill -TERM "-$group"; sleep 2; kill -KILL "-$group"; rm -rf -- "$1"';

export interface ScratchFolder {
  path: string;
  /** Names the process group that works in the folder, and that must not outlive this process either. */
  usedBy(group: number): void;
  remove(): Promise<void>;
}

/** Makes a temporary folder. With a POSIX shell, the folder is removed even if this process is killed. */
export async function makeScratchFolder(): Promise<ScratchFolder> {
  // A short name, since the browser puts a socket in it, whose path is limited to about 100 bytes.
  const path = await mkdtemp(join(tmpdir(), "viewlab-"));
  const cleaner =
    process.platform === "win32"
      ? undefined
      : spawn("sh", ["-c", CLEAN_UP_WHEN_ORPHANED, "sh", path], {
          detached: true,
          stdio: ["pipe", "ignore", "ignore"],
        });
  cleaner?.on("error", () => {}).unref();
  (cleaner?.stdin as Socket | undefined)?.on("error", () => {}).unref();
  return {
    path,
    usedBy: (group) => void cleaner?.stdin.write(`${group}\n`),
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
      cleaner?.kill();
    },
  };
}
