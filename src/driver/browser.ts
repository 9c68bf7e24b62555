import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";

/** Chromium without its user interface, which starts sooner. */
const SHELLS = ["chrome-headless-shell", "chromium-headless-shell"];
const COMMANDS = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"];
const INSTALL_PATHS = [
  ...["Google Chrome", "Chromium", "Microsoft Edge"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  ),
  ...["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((variable) =>
    ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap((path) => {
      const root = process.env[variable];
      return root ? join(root, path) : [];
    }),
  ),
];

/** Puts sandboxed frames in a process of their own, so that a View that hangs leaves the host alive. */
export const BROWSER_FLAGS = ["--site-per-process"];
export const SPEED_FLAGS = [
  // Without a GPU, compositing on an emulated one is the slower way.
  "--disable-gpu-compositing",
  // Room for all that one mount allocates, so that it dies young.
  "--js-flags=--min-semi-space-size=64",
];
/** A second wall behind the policy, for what it does not govern, such as DNS prefetching. */
export const OFFLINE_FLAGS = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE localhost, EXCLUDE *.localhost",
];

/** `VIEWLAB_BROWSER`, else a Chromium on this machine, else Playwright's own. */
export async function findBrowser({ headless = false } = {}): Promise<string | undefined> {
  const chosen = process.env.VIEWLAB_BROWSER;
  if (chosen) {
    const path = which.sync(chosen, { nothrow: true });
    if (!path) throw new Error(`VIEWLAB_BROWSER is "${chosen}", which is not a program on this machine.`);
    return path;
  }
  const commands = headless ? [...SHELLS, ...COMMANDS] : COMMANDS;
  const installed =
    commands.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ??
    INSTALL_PATHS.find(existsSync);
  if (installed) return installed;
  const { chromium } = await import("playwright-core");
  return [chromium.executablePath()].find(existsSync);
}
