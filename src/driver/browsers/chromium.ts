import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { BrowserPage, HeadlessBrowser, PageOptions } from "./browser";
import { BROWSER_FLAGS, LAUNCH_FLAGS, OFFLINE_FLAGS, SPEED_FLAGS } from "./chromium-flags";
import { connectDevTools, type DevTools } from "./devtools";
import { findChromium, notFound } from "./find";
import { startProgram } from "./program";

const START_MS = 60_000;
const MAX_PICTURE_HEIGHT = 8000;
const WINDOW = { width: 1000, height: 1000 };
/** A frame in another process takes a few frames to be drawn at a new size. */
const REDRAW_MS = 150;

interface Launched {
  devTools: DevTools;
  close(): Promise<void>;
}

/** One Chromium for all the checks of a run. */
export class Chromium implements HeadlessBrowser {
  #launched?: Promise<Launched>;
  #offline?: boolean;
  #lastPage?: string;

  /** Offline mode applies to the whole browser, so changing it restarts the browser. */
  async open(url: string, options: PageOptions): Promise<BrowserPage> {
    if (options.offline !== this.#offline) void this.close();
    this.#offline = options.offline;
    const { devTools } = await (this.#launched ??= launch(options));
    // The headless shell shares its HTTP cache among all pages of a context, so each page gets its own.
    const context = await devTools["Target.createBrowserContext"]();
    const { targetId } = await devTools["Target.createTarget"]({
      url,
      newWindow: true,
      ...context,
      ...WINDOW,
    });
    this.#lastPage = targetId;
    return {
      processIds: async () => (await devTools["SystemInfo.getProcessInfo"]()).processInfo.map(({ id }) => id),
      focusWindow: (address) => focusWindow(devTools, address),
      close: async () => void (await devTools["Target.disposeBrowserContext"](context)),
    };
  }

  /** A PNG of the element at the top left of the page that was opened last. */
  async picture(selector: string): Promise<Uint8Array> {
    const [targetId, launched] = [this.#lastPage, await this.#launched];
    if (!targetId || !launched) throw new Error("There is no page to take a picture of.");
    const { devTools } = launched;
    const { sessionId } = await devTools["Target.attachToTarget"]({ targetId, flatten: true });
    async function evaluate(expression: string): Promise<unknown> {
      const script = { expression, returnByValue: true, awaitPromise: true } as const;
      return (await devTools["Runtime.evaluate"](script, sessionId)).result.value;
    }
    const element = `document.querySelector(${JSON.stringify(selector)})`;
    const box = (await evaluate(`${element}?.getBoundingClientRect().toJSON()`)) as typeof WINDOW | undefined;
    if (!box) throw new Error("There is no View to take a picture of.");
    // A frame in another process is drawn only where it is on screen, so the screen is resized to fit it.
    const size = { width: Math.ceil(box.width), height: Math.min(Math.ceil(box.height), MAX_PICTURE_HEIGHT) };
    await devTools["Emulation.setDeviceMetricsOverride"](
      { ...size, deviceScaleFactor: 1, mobile: false },
      sessionId,
    );
    await evaluate(`new Promise((resolve) => setTimeout(resolve, ${REDRAW_MS}))`);
    return Buffer.from(
      (await devTools["Page.captureScreenshot"]({ format: "png" }, sessionId)).data,
      "base64",
    );
  }

  async close(): Promise<void> {
    const launched = this.#launched;
    this.#launched = undefined;
    await Promise.allSettled([launched?.then(({ close }) => close())]);
  }
}

async function launch({ offline }: PageOptions): Promise<Launched> {
  const path = await findChromium({ headless: true });
  if (!path) throw notFound("chromium");
  const flags = [...LAUNCH_FLAGS, ...BROWSER_FLAGS, ...SPEED_FLAGS, ...(offline ? OFFLINE_FLAGS : [])];
  const { child, whyNoStart, close } = await startProgram({ name: "chromium", path }, (folder) => ({
    command: [path, ...flags, `--user-data-dir=${join(folder, "profile")}`],
  }));
  const devTools = connectDevTools(child.stdio[3] as Writable, child.stdio[4] as Readable);
  const answered = devTools["Browser.getVersion"]().catch(() => undefined);
  if (await Promise.race([answered, delay(START_MS, undefined, { ref: false })])) return { devTools, close };
  await close();
  throw new Error(whyNoStart());
}

async function focusWindow(devTools: DevTools, url: string): Promise<void> {
  const { targetInfos } = await devTools["Target.getTargets"]();
  for (const { targetId } of targetInfos.filter((target) => target.url === url)) {
    const { sessionId } = await devTools["Target.attachToTarget"]({ targetId, flatten: true });
    await devTools["Page.bringToFront"]({}, sessionId);
    await devTools["Target.detachFromTarget"]({ sessionId });
  }
}
