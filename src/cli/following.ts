// Shared by `check --watch` and `open`: decides which files to watch, and updates the servers when they
// change.
import { setTimeout as delay } from "node:timers/promises";
import { isListening } from "../driver/listening";
import type { WebServers } from "../driver/web-servers";
import { isWithin, type Watched } from "../files/file-changes";
import { inputFiles } from "../files/input-files";
import type { Setup } from "../setup/setup";

/**
 * How long a server that restarts by itself gets to notice a change (`begin`), and then to listen again
 * (`end`).
 */
const RESTART_MS = { begin: 300, end: 10_000, poll: 50 };

export function watchedBy({ tasks, folder }: Setup): Watched {
  const folders = tasks.flatMap(({ cwd, address, webServers }) => [
    ...webServers.map((plan) => plan.cwd),
    ...(cwd === undefined ? [] : [cwd]),
    ...(address && webServers.length === 0 ? [folder] : []),
  ]);
  return { files: inputFiles(), folders };
}

/** Ends the web servers whose files have changed, and waits for those that restart by themselves. */
export async function followChanges(
  changed: string[],
  { tasks }: Setup,
  servers: WebServers,
  signal: AbortSignal,
): Promise<void> {
  await servers.stop(({ restart, cwd }) => restart && changed.some((path) => isWithin(cwd, path)));
  const restarting = tasks.flatMap(({ address, webServers }) =>
    address && !webServers.some(({ restart }) => restart) ? [address] : [],
  );
  if (restarting.length === 0) return;
  await delay(RESTART_MS.begin);
  const deadline = performance.now() + RESTART_MS.end;
  for (const address of restarting)
    while (!signal.aborted && performance.now() < deadline && !(await isListening(address)))
      await delay(RESTART_MS.poll);
}
