// Starts a headless Chromium, and ends it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { BROWSER_FLAGS, findBrowser, OFFLINE_FLAGS, SPEED_FLAGS } from "./browser";
import { connectDevTools, type DevTools } from "./devtools";
import { AS_GROUP, signalGroup } from "./process-group";
import { makeScratchFolder } from "./scratch-folder";

const START_MS = 60_000;
const EXIT_MS = 1000;
const KEPT_OUTPUT = 4000;
const MAX_QUOTED_LINES = 5;
const FLAGS = [
  // It ends when the pipe closes, and so outlives no command.
  ...["--headless", "--remote-debugging-pipe", "--no-startup-window"],
  // Edge would otherwise start itself anew, without the pipe.
  "--edge-skip-compat-layer-relaunch",
  // Containers have no user namespaces for the sandbox, and little shared memory.
  ...["--no-sandbox", "--disable-dev-shm-usage"],
  // It asks nothing of the user, the keychain or the network.
  ...["--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain"],
  ...[
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
  ],
  ...[
    "--disable-extensions",
    "--disable-default-apps",
    "--disable-component-extensions-with-background-pages",
  ],
  "--disable-features=HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate",
  // It holds no page back.
  ...["--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-hang-monitor"],
  ...["--disable-backgrounding-occluded-windows", "--disable-ipc-flooding-protection"],
  // It draws the same on every machine, with WebGL and as if there were a mouse.
  ...["--disable-field-trial-config", "--force-color-profile=srgb", "--hide-scrollbars", "--mute-audio"],
  "--enable-unsafe-swiftshader",
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

export interface Launched {
  devTools: DevTools;
  close(): Promise<void>;
}

export async function launch({ offline }: { offline: boolean }): Promise<Launched> {
  const path = await findBrowser({ headless: true });
  if (!path) {
    throw new Error(
      'No browser was found. Install Chrome, Chromium or Edge, run "npx playwright-core install chromium", or set VIEWLAB_BROWSER.',
    );
  }
  const scratch = await makeScratchFolder();
  const flags = [...FLAGS, ...BROWSER_FLAGS, ...SPEED_FLAGS, ...(offline ? OFFLINE_FLAGS : [])];
  const child = spawn(path, [...flags, `--user-data-dir=${join(scratch.path, "profile")}`], {
    ...AS_GROUP,
    env: { ...process.env, TMPDIR: scratch.path },
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  });
  let printed = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => (printed = (printed + text).slice(-KEPT_OUTPUT)));
  const closed = once(child, "close").catch((error) => (printed = messageOf(error)));
  const devTools = connectDevTools(child.stdio[3] as Writable, child.stdio[4] as Readable);

  /** Its profile is thrown away, so it has nothing to save first. */
  async function close(): Promise<void> {
    signalGroup(child.pid, "SIGKILL");
    await Promise.race([closed, delay(EXIT_MS, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
    await scratch.remove();
  }

  const answered = devTools["Browser.getVersion"]().catch(() => undefined);
  if (await Promise.race([answered, delay(START_MS, undefined, { ref: false })])) return { devTools, close };
  await close();
  throw new Error(whyNoStart(path, printed));
}

function whyNoStart(path: string, printed: string): string {
  const lines = (printed.match(/.+/g) ?? [])
    .slice(-MAX_QUOTED_LINES)
    .map((line) => `  | ${excerpt(line, 300)}`);
  return [
    `The browser ${path} did not start.${lines.length > 0 ? " It printed:" : ""}`,
    ...lines,
    'Name another with VIEWLAB_BROWSER. If libraries are missing, "npx playwright-core install-deps chromium" installs them.',
  ].join("\n");
}
