import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium, type Browser } from "@playwright/test";
import { BROWSER_FLAGS } from "../src/driver/browsers/chromium-flags";
import { findChromium } from "../src/driver/browsers/find";

/** Runs `viewlab open` and a browser for as long as `use` takes. */
export async function withPlayground(
  args: string[],
  use: (browser: Browser, address: string) => Promise<void>,
): Promise<void> {
  const browser = await chromium.launch({ executablePath: await findChromium(), args: BROWSER_FLAGS });
  const command = spawn(process.execPath, ["dist/viewlab.js", "open", ...args]);
  try {
    await use(browser, /http\S+/.exec((await once(command.stdout, "data"))[0])?.[0] ?? "");
  } finally {
    command.kill();
    await browser.close();
  }
}
