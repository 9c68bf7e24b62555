// sunpeak, the fastest peer with a test runner. docs/benchmarks.md says what its folder holds.
import { accessSync, constants } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Inspector } from "./first-view";
import { run } from "./timing";

/** Where the folder's `run` installs sunpeak. */
const INSTALLED = join(tmpdir(), "viewlab-peer-bench");

export function findPeer(executablePath: string) {
  const folder = process.env.VIEWLAB_PEER_BENCH;
  if (!folder) return undefined;
  const script = resolve(folder, "run");
  accessSync(script, constants.X_OK);
  const env = { ...process.env, VIEWLAB_BROWSER: executablePath, CI: "1", DO_NOT_TRACK: "1" };

  return {
    timeTests: async (count: number) => Number((await run([script, String(count)], { env })).stdout),
    inspector: (serverUrl: string): Inspector => ({
      command: [process.execPath, "node_modules/.bin/sunpeak", "inspect", "--server", serverUrl],
      cwd: INSTALLED,
      env,
      pageIn(line) {
        const [origin] = /(?<=Local:\s+)http:\/\/[^/]+/.exec(stripVTControlCharacters(line)) ?? [];
        return origin && `${origin}/?simulation=get-time&autoRun=true`;
      },
    }),
  };
}
