import { spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Its input ends when this process does, however that happens. The pause lets the browser finish writing. */
const REMOVE_WHEN_ORPHANED = 'read line; sleep 2; rm -rf -- "$1"';

export interface ScratchFolder {
  path: string;
  remove(): Promise<void>;
}

/** A temporary folder that goes away even if this process is killed, where there is a POSIX shell to see to it. */
export async function makeScratchFolder(): Promise<ScratchFolder> {
  // A short name, since the browser puts a socket in it, whose path is limited to about 100 bytes.
  const path = await mkdtemp(join(tmpdir(), "viewlab-"));
  const remover =
    process.platform === "win32"
      ? undefined
      : spawn("sh", ["-c", REMOVE_WHEN_ORPHANED, "sh", path], {
          detached: true,
          stdio: ["pipe", "ignore", "ignore"],
        });
  remover?.on("error", () => {}).unref();
  (remover?.stdin as Socket | undefined)?.unref();
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
      remover?.kill();
    },
  };
}
