import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";

const PATIENCE_MS = 60_000;

export interface Inspector {
  command: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The page to open, if this line of the output announces it. */
  pageIn(line: string): string | undefined;
}

/** Milliseconds from the start of a process to the basic-vanillajs View on screen, in an open tab with no cache. */
export async function timeToFirstView(browser: Browser, { command, pageIn, ...options }: Inspector) {
  const page = await browser.newPage();
  const [program, ...args] = command;
  const started = performance.now();
  const child = spawn(program, args, {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: PATIENCE_MS,
  });
  const closed = once(child, "close");
  try {
    for await (const line of createInterface(child.stdout)) {
      const url = pageIn(line);
      if (!url) continue;
      await page.goto(url, { waitUntil: "commit" });
      // Playwright's own waiting backs off to half a second, which would blur the figure.
      while (!child.killed && !(await showsView(page))) await delay(10);
      if (!child.killed) return performance.now() - started;
    }
    throw new Error(`${command.join(" ")} ended before it showed the View.`);
  } finally {
    await page.close();
    child.kill();
    child.stdout.resume();
    await closed;
  }
}

async function showsView(page: Page) {
  const looks = page.frames().map((frame) => frame.isVisible("#server-time").catch(() => false));
  return (await Promise.all(looks)).includes(true);
}
