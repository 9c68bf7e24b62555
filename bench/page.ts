// Imports and replays large streams in the built playground, and reports how long the page was ever blocked.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { harOf, heapOf, lightView, MB, recordingOf, SHAPES } from "../conformance/support/large-streams";
import { expectRecorded, openWithView, turnTo } from "../conformance/support/playground";
import { SOUND_VIEW } from "../conformance/support/viewlab";
import { withPlayground } from "./playground";

const inputs: Record<string, () => string> = { "100 MB HAR": () => harOf(100 * MB) };
for (const [shape, argumentsOf] of Object.entries(SHAPES))
  for (const size of [0.25, 1]) inputs[`${size} MB, ${shape}`] = () => recordingOf(argumentsOf(size * MB));

const folder = mkdtempSync(join(tmpdir(), "viewlab-bench-"));
const file = join(folder, "stream.json");
const table: Record<string, object> = {};
await withPlayground([], async (browser, address) => {
  for (const [name, content] of Object.entries(inputs)) {
    writeFileSync(file, content());
    const page = await browser.newPage();
    await openWithView(page, new URL("/", address).href, lightView(readFileSync(SOUND_VIEW, "utf8")));
    await page.getByLabel("Speed").selectOption("256×");
    const heapBefore = await heapOf(page);
    const tasks = await page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) =>
        durations.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: "longtask" });
      return durations;
    });
    const started = performance.now();
    await page.getByLabel("Stream file").setInputFiles(file);
    await turnTo(page, "Messages");
    await expectRecorded(page, "The end", { timeout: 120_000 });
    const durations = await tasks.jsonValue();
    table[name] = {
      "import and replay (s)": Math.round((performance.now() - started) / 100) / 10,
      "tasks over 50 ms": durations.length,
      "longest (ms)": Math.max(0, ...durations),
      "heap growth (MB)": Math.round(((await heapOf(page)) - heapBefore) / (MB / 10)) / 10,
    };
    await page.close();
  }
}).finally(() => rmSync(folder, { recursive: true }));
console.table(table);
