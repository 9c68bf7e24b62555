// Opens a Trace of 100,000 events in the built playground, and times steps along its timeline under each panel.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Occurrence } from "../src/trace/trace";
import { withPlayground } from "./playground";

const EVENTS = 100_000;
const STEPS = 60;

/** A synthesized stream of list items, with a partial and a size report for each delta and now and then a snapshot. */
function* occurrences(): Generator<Occurrence> {
  const notify = (from: "host" | "view", name: string, params: object): Occurrence => ({
    kind: "message",
    from,
    to: from === "host" ? "view" : "host",
    message: { jsonrpc: "2.0", method: `ui/notifications/${name}`, params },
    ...(name === "tool-input-partial" && { elided: true }),
  });
  for (let count = 0; ; count++) {
    yield { kind: "delta", text: `${count === 0 ? '{"items":[' : ","}"Item ${count}"` };
    yield notify("host", "tool-input-partial", {});
    yield notify("view", "size-changed", { height: count % 600 });
    yield { kind: "console", level: "log", text: `Drew ${count}` };
    if (count % 25 > 0) continue;
    const html = Array.from({ length: 200 }, (_, row) => `<li>Item ${count + row}</li>`).join("");
    const size = { width: 720, height: 600, contentHeight: count % 600 };
    yield { kind: "snapshot", html, newSheets: [], sheets: [], colorScheme: "light", ...size };
  }
}

const events = [];
for (const occurrence of occurrences())
  if (
    events.push({ ...occurrence, index: events.length, atMs: events.length, viewMs: events.length }) ===
    EVENTS
  )
    break;
const folder = mkdtempSync(join(tmpdir(), "viewlab-bench-"));
writeFileSync(join(folder, "trace.json"), JSON.stringify({ version: 1, scenario: "synthesized", events }));

const table: Record<string, object> = {};
await withPlayground([join(folder, "trace.json")], async (browser, address) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const openedAt = performance.now();
  await page.goto(address);
  await page.getByTitle("Snapshot of the View").waitFor();
  console.log(`Opened in ${Math.round(performance.now() - openedAt)} ms.`);

  const timeline = page.getByRole("slider");
  const { x = 0, y = 0, width = 0 } = (await timeline.boundingBox()) ?? {};
  // From the pointer's event until the frame that shows it has been rendered.
  const times = await timeline.evaluateHandle((track) => {
    const all: number[] = [];
    track.addEventListener("pointermove", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => all.push(performance.now() - timeStamp))),
    );
    return all;
  });
  for (const panel of ["Messages", "Stream", "Model"]) {
    await page.getByRole("tab", { name: panel }).click();
    await page.mouse.move(x + width / 2, y + 20);
    await page.mouse.down();
    await page.waitForTimeout(500);
    await times.evaluate((all) => all.splice(0));
    for (let step = 0; step < STEPS; step++) {
      await page.mouse.move(x + (width * ((step * 37) % STEPS)) / STEPS, y + 20);
      await page.waitForTimeout(100);
    }
    await page.mouse.up();
    const sorted = (await times.jsonValue()).map(Math.round).sort((one, other) => one - other);
    table[panel] = { "median (ms)": sorted[sorted.length >> 1], "slowest (ms)": sorted.at(-1) };
  }
}).finally(() => rmSync(folder, { recursive: true }));
console.table(table);
