import { atMost } from "../host/delay";
import { confineFrames } from "../host/sandbox/origins";
import { processOf } from "../host/sandbox/process";

const LOAD_MS = 10_000;
/** Chromium may give a popup a pixel less than it was asked for. */
const ROUNDING_PX = 2;

/**
 * Opens a window for a further worker, and returns its container. Workers need separate windows, since frames
 * in one window would take the focus from each other. A View must not be able to tell the windows apart, so a
 * window that differs in size or lacks the focus is not used.
 */
export async function openWorkerWindow(
  number: number,
  focus: (url: string) => Promise<void>,
): Promise<HTMLElement | undefined> {
  const url = new URL(`worker.html?worker=${number}`, location.href).href;
  const opened = open(url, "", `popup,width=${innerWidth},height=${innerHeight}`);
  if (!opened) return undefined;
  opened.opener = null;
  addEventListener("pagehide", () => opened.close());
  await atMost(LOAD_MS, new Promise((resolve) => opened.addEventListener("load", resolve)));
  await focus(url).catch(() => {});

  const page = opened.document;
  const container = page.querySelector("main");
  const misfit = Math.max(
    Math.abs(opened.innerWidth - innerWidth),
    Math.abs(opened.innerHeight - innerHeight),
  );
  if (!container || misfit > ROUNDING_PX || !page.hasFocus()) return void opened.close();
  confineFrames(page);
  processOf(page).keepAlive();
  return container;
}
