import type { DevTools } from "./devtools";
import { launch, type Launched } from "./launch";

const MAX_PICTURE_HEIGHT = 8000;
const WINDOW = { width: 1000, height: 1000 };
/** A frame in another process takes a few frames to be drawn at a new size. */
const REDRAW_MS = 150;

export interface HeadlessPage {
  devTools: DevTools;
  close(): Promise<void>;
}

/** One browser for the checks of a run. It starts when it is first needed, and again after it has been closed. */
export class HeadlessBrowser {
  #launched?: Promise<Launched>;
  #offline?: boolean;
  #lastPage?: string;

  /** All pages that are open at once are offline, or none. No debugger is attached, as it would slow each frame. */
  async open(url: string, options: { offline: boolean }): Promise<HeadlessPage> {
    if (options.offline !== this.#offline) void this.close();
    this.#offline = options.offline;
    const { devTools } = await (this.#launched ??= launch(options));
    const { targetId } = await devTools["Target.createTarget"]({ url, newWindow: true, ...WINDOW });
    this.#lastPage = targetId;
    return { devTools, close: async () => void (await devTools["Target.closeTarget"]({ targetId })) };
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
    // Such a frame is drawn only where it is on screen, so the screen gets its size.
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
