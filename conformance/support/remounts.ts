import { heapOf } from "./large-streams";
import { button, phase } from "./playground";

/** Replays the playground's View, each time in a new mount. */
export async function remount(page, times) {
  for (let count = 0; count < times; count++) {
    const old = await page.getByTitle("MCP App View").elementHandle();
    await button(page, "Replay").dispatchEvent("click");
    await old.waitForElementState("hidden");
    await old.dispose();
    await phase(page).getByText("Done").waitFor();
  }
}

/** What the page holds after a collection. */
export async function holdingsOf(page) {
  const heapBytes = await heapOf(page);
  const session = await page.context().newCDPSession(page);
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  return { heapBytes, nodes, listeners: jsEventListeners, frames: page.frames().length };
}
