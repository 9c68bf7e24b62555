import { setTimeout as delay } from "node:timers/promises";
import pidusage from "pidusage";
import type { BrowserPage } from "./browsers/browser";

const LIMIT_GB = 2;
const EVERY_MS = 500;
/** How long the browser gets to end a View's process after the View has been removed. */
const RELIEF_MS = 5000;

export const TOO_MUCH_MEMORY = `took over ${LIMIT_GB} GB of memory`;

/**
 * Browsers limit a page's heap, but not its buffers, canvases or DOM. This calls `relieve` when a process
 * exceeds the limit, and resolves if that does not help. It rejects when the signal aborts or the browser has
 * gone.
 */
export async function guardMemory(
  page: BrowserPage,
  relieve: () => void,
  signal: AbortSignal,
): Promise<void> {
  const overSince = new Map<number, number>();
  for (;;) {
    await delay(EVERY_MS, undefined, { ref: false, signal });
    const ids = await page.processIds();
    for (const id of overSince.keys()) if (!ids.includes(id)) overSince.delete(id);
    for (const id of ids) {
      // The process may have ended since it was listed.
      const usage = await pidusage(id).catch(() => undefined);
      if (!usage || usage.memory <= LIMIT_GB * 2 ** 30) overSince.delete(id);
      else if (!overSince.has(id)) {
        // One call removes the Views of all workers. A second one would hit a View that was mounted since.
        if (![...overSince.values()].some((since) => performance.now() - since < RELIEF_MS)) relieve();
        overSince.set(id, performance.now());
      } else if (performance.now() - (overSince.get(id) ?? 0) > RELIEF_MS) return;
    }
  }
}
