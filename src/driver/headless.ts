import { stripVTControlCharacters } from "node:util";
import type { Browser, CDPSession, Page } from "playwright-core";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { BROWSER_FLAGS, findBrowser, OFFLINE_FLAGS } from "./browser";
import { makeScratchFolder, type ScratchFolder } from "./scratch-folder";

export const MAX_PICTURE_HEIGHT = 8000;
const MAX_QUOTED_LINES = 5;
export const SPEED_FLAGS = [
  // Without a GPU, compositing on an emulated one is the slower way.
  "--disable-gpu-compositing",
  // Room for all that one mount allocates, so that it dies young.
  "--js-flags=--min-semi-space-size=64",
];

/** One browser for the checks of a run. It starts when it is first needed, and again after it has been closed. */
export class HeadlessBrowser {
  readonly #takesPictures: boolean;
  #launched?: Promise<Launched>;
  #offline?: boolean;
  #pictured?: Page;

  constructor({ takesPictures = false } = {}) {
    this.#takesPictures = takesPictures;
  }

  /** All pages that are open at once are offline, or none. */
  async open(url: string, options: { offline: boolean }): Promise<HeadlessPage> {
    if (options.offline !== this.#offline) await this.close();
    this.#offline = options.offline;
    const { browser } = await (this.#launched ??= launch(options));
    const session = await browser.newBrowserCDPSession();
    if (this.#takesPictures) {
      // An emulated scheme would override the one that the host gives the View.
      const page = (this.#pictured = await browser.newPage({ colorScheme: null }));
      await page.goto(url, { waitUntil: "commit" });
      return { session, close: () => page.close() };
    }
    // Not a Playwright page: that would attach a debugger to each of the many frames, and the page needs no driving.
    const { targetId } = await session.send("Target.createTarget", {
      url,
      newWindow: true,
      width: 1000,
      height: 1000,
    });
    async function close(): Promise<void> {
      await session.send("Target.closeTarget", { targetId });
      await session.detach();
    }
    return { session, close };
  }

  /** A PNG of an element of the page that was opened last. */
  async picture(selector: string): Promise<Uint8Array> {
    const element = this.#pictured?.locator(selector);
    const box = await element?.boundingBox();
    if (!element || !box) throw new Error("There is no View to take a picture of.");
    // A frame in another process is drawn only where it is on screen.
    await this.#pictured?.setViewportSize({
      width: Math.ceil(box.width),
      height: Math.min(Math.ceil(box.height), MAX_PICTURE_HEIGHT),
    });
    return element.page().screenshot();
  }

  async close(): Promise<void> {
    const launched = this.#launched;
    this.#launched = undefined;
    await Promise.allSettled([
      launched?.then(({ browser, scratch }) => browser.close().finally(scratch.remove)),
    ]);
  }
}

export interface HeadlessPage {
  /** With the browser, for as long as the page is open. */
  session: CDPSession;
  close(): Promise<void>;
}

interface Launched {
  browser: Browser;
  scratch: ScratchFolder;
}

async function launch({ offline }: { offline: boolean }): Promise<Launched> {
  const executablePath = await findBrowser({ headless: true });
  if (!executablePath) {
    throw new Error(
      'No browser was found. Install Chrome, Chromium or Edge, run "npx playwright-core install chromium", or set VIEWLAB_BROWSER.',
    );
  }
  const { chromium } = await import("playwright-core");
  const options = {
    executablePath,
    args: [...BROWSER_FLAGS, ...SPEED_FLAGS, ...(offline ? OFFLINE_FLAGS : [])],
    // The command ends the browser itself, along with the server.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  const scratch = await makeScratchFolder();
  try {
    return { browser: await withTemporaryFolder(scratch.path, () => chromium.launch(options)), scratch };
  } catch (error) {
    await scratch.remove();
    throw new Error(whyNoStart(executablePath, error), { cause: error });
  }
}

/** Playwright has no option for where a browser's profile goes, and the browser has temporary files of its own. */
async function withTemporaryFolder<Value>(path: string, work: () => Promise<Value>): Promise<Value> {
  const { TMPDIR } = process.env;
  process.env.TMPDIR = path;
  try {
    return await work();
  } finally {
    if (TMPDIR === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = TMPDIR;
  }
}

/** Playwright's error holds its whole log, of which only the browser's own last lines help. */
function whyNoStart(path: string, error: unknown): string {
  const log = stripVTControlCharacters(messageOf(error));
  const printed = [...log.matchAll(/\[pid=\d+\]\[err\] (.+)/g)].map(
    ([, line]) => `  | ${excerpt(line, 300)}`,
  );
  const lines = [...new Set(printed)].slice(-MAX_QUOTED_LINES);
  const cause = lines.length > 0 ? "It printed:" : (/^(?:[\w.]+: )?(.*)/.exec(log)?.[1] ?? "");
  return [
    `The browser ${path} did not start. ${cause}`,
    ...lines,
    'Name another with VIEWLAB_BROWSER. If libraries are missing, "npx playwright-core install-deps chromium" installs them.',
  ].join("\n");
}
