import { button, phase } from "./playground";

/**
 * Heap nodes to leave out: compiled code grows while the engine warms up, and native objects are the
 * browser's.
 */
const NOT_DATA = ["code", "native"];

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

/** Measures the page's heap, nodes, listeners and frames after a garbage collection. */
export async function holdingsOf(page) {
  const heapBytes = await dataBytesOf(page);
  const session = await page.context().newCDPSession(page);
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  return { heapBytes, nodes, listeners: jsEventListeners, frames: page.frames().length };
}

/** The bytes of data that the page's own scripts hold. */
async function dataBytesOf(page) {
  const session = await page.context().newCDPSession(page);
  let json = "";
  session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => (json += chunk));
  await session.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes } = JSON.parse(json);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = [fields.indexOf("type"), fields.indexOf("self_size")];
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length)
    if (!NOT_DATA.includes(types[type][nodes[at + type]])) bytes += nodes[at + size];
  return bytes;
}
