import { setTimeout as delay } from "node:timers/promises";
import pidusage from "pidusage";
import type { CDPSession } from "playwright-core";

const LIMIT_GB = 2;
const EVERY_MS = 500;
/** For the browser to end the process of a View that has been removed. */
const RELIEF_MS = 5000;

export const OVERGROWN = `took over ${LIMIT_GB} GB of memory`;

/**
 * Browsers limit a page's heap, but not its buffers, canvases or DOM. This calls `relieve` for a process that is
 * past the limit, resolves if that does not help, and rejects when the session has ended.
 */
export async function guardMemory(session: CDPSession, relieve: () => void): Promise<void> {
  const overSince = new Map<number, number>();
  for (;;) {
    await delay(EVERY_MS, undefined, { ref: false });
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    for (const { id } of processInfo) {
      // It may have ended since it was listed.
      const usage = await pidusage(id).catch(() => undefined);
      if (!usage || usage.memory <= LIMIT_GB * 2 ** 30) overSince.delete(id);
      else if (!overSince.has(id)) {
        overSince.set(id, performance.now());
        relieve();
      } else if (performance.now() - (overSince.get(id) ?? 0) > RELIEF_MS) return;
    }
  }
}
