// The few commands of Chromium's DevTools protocol that a check needs, over the pipe that the browser was started
// with. Loading Playwright for them would take as long as starting the browser does.
import type { Readable, Writable } from "node:stream";
import { Line, type Remote } from "../../values/line";

interface Context {
  browserContextId: string;
}

interface Commands {
  "Browser.getVersion"(): unknown;
  "Target.createBrowserContext"(): Context;
  "Target.disposeBrowserContext"(context: Context): unknown;
  "Target.createTarget"(page: Context & { url: string; newWindow: true; width: number; height: number }): {
    targetId: string;
  };
  "Target.getTargets"(): { targetInfos: { targetId: string; url: string }[] };
  "Target.attachToTarget"(page: { targetId: string; flatten: true }): { sessionId: string };
  "Target.detachFromTarget"(session: { sessionId: string }): unknown;
  "Page.bringToFront"(options: object, sessionId: string): unknown;
  "SystemInfo.getProcessInfo"(): { processInfo: { id: number }[] };
  "Runtime.evaluate"(
    script: { expression: string; returnByValue: true; awaitPromise: true },
    sessionId: string,
  ): { result: { value?: unknown } };
  "Emulation.setDeviceMetricsOverride"(
    screen: { width: number; height: number; deviceScaleFactor: 1; mobile: false },
    sessionId: string,
  ): unknown;
  "Page.captureScreenshot"(options: { format: "png" }, sessionId: string): { data: string };
}

export type DevTools = Remote<Commands>;

/** Each message is JSON, and ends with a zero byte. */
export function connectDevTools(toBrowser: Writable, fromBrowser: Readable): DevTools {
  const line = new Line<Commands>({}, (packet) => {
    if (packet.type !== "call") return;
    const [params, sessionId] = packet.args;
    toBrowser.write(`${JSON.stringify({ id: packet.id, method: packet.name, params, sessionId })}\0`);
  });
  let unfinished = "";
  fromBrowser.setEncoding("utf8").on("data", (text: string) => {
    const messages = text.split("\0");
    messages[0] = unfinished + messages[0];
    unfinished = messages.pop() ?? "";
    for (const { id, result, error } of messages.map((message) => JSON.parse(message))) {
      if (id === undefined) continue;
      line.receive(
        error ? { type: "error", id, text: error.message } : { type: "result", id, value: result },
      );
    }
  });
  const close = (): void => line.close("The browser has closed.");
  fromBrowser.on("close", close).on("error", close);
  toBrowser.on("error", close);
  return line.remote;
}
