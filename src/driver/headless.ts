import type { Browser } from "playwright-core";
import { BROWSER_FLAGS, findBrowser, OFFLINE_FLAGS } from "./browser";

const SPEED_FLAGS = [
  // Without a GPU, compositing on an emulated one is the slower way.
  "--disable-gpu-compositing",
  // Room for all that one mount allocates, so that it dies young.
  "--js-flags=--min-semi-space-size=64",
];

/** Opens a page in a browser of its own. */
export async function openHeadless(url: string, { offline }: { offline: boolean }): Promise<Browser> {
  const executablePath = await findBrowser({ headless: true });
  if (!executablePath) {
    throw new Error(
      'No browser was found. Install Chrome, Chromium or Edge, run "npx playwright-core install chromium", or set VIEWLAB_BROWSER.',
    );
  }
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath,
    args: [...BROWSER_FLAGS, ...SPEED_FLAGS, ...(offline ? OFFLINE_FLAGS : [])],
    // The command ends the browser itself, along with the server.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  // Not a Playwright page: that would attach a debugger to each of the many frames, and the page needs no driving.
  const session = await browser.newBrowserCDPSession();
  await session.send("Target.createTarget", { url, newWindow: true, width: 1000, height: 1000 });
  return browser;
}
