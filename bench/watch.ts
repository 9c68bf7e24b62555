import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { VIEWLAB } from "./timing";

const SOUND = readFileSync(
  "node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/mcp-app.html",
  "utf8",
);
const BUG = `<script>addEventListener("message", ({ data }) => /tool-result/.test(data.method) && null.time)</script>`;
/** The time between reading the finding and saving the fix. */
const EDITING_MS = 2000;
const RESULT = { content: [{ type: "text", text: "12:00" }], structuredContent: { time: "12:00" } };

/** Milliseconds from saving the fix for a planted bug in the basic-vanillajs View to the line that says it is fixed. */
export async function timeWatch() {
  const folder = mkdtempSync(join(tmpdir(), "viewlab-bench-"));
  const view = join(folder, "view.html");
  writeFileSync(view, SOUND + BUG);
  const [node, script] = VIEWLAB;
  const options = [
    "--watch",
    "--offline",
    "--result",
    JSON.stringify(RESULT),
    "--output-dir",
    join(folder, "results"),
  ];
  const child = spawn(node, [script, "check", view, ...options], {
    stdio: ["ignore", "ignore", "pipe"],
    timeout: 120_000,
  });
  const closed = once(child, "close");
  let saved: number | undefined;
  try {
    for await (const line of createInterface(child.stderr)) {
      if (saved && line.includes("runtime/no-errors is fixed")) return performance.now() - saved;
      if (saved || !line.includes("Watching for changes")) continue;
      await delay(EDITING_MS);
      saved = performance.now();
      writeFileSync(view, SOUND);
    }
    throw new Error("The watch ended before it saw the fix.");
  } finally {
    child.kill();
    child.stderr.resume();
    await closed;
    rmSync(folder, { recursive: true });
  }
}
