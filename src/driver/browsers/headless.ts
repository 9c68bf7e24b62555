import type { BrowserName } from "../../trace/browser";
import { processTreeOf } from "../process-group";
import type { BrowserPage, HeadlessBrowser, PageOptions } from "./browser";
import { Chromium } from "./chromium";
import { findInstalled } from "./find";
import { firefoxCommand } from "./firefox";
import { openInPlaywrightBuild } from "./playwright-build";
import { startProgram } from "./program";
import { requireVirtualScreen, webkitCommand } from "./webkit";

const COMMANDS = { firefox: firefoxCommand, webkit: webkitCommand };

export function headlessBrowser(name: BrowserName = "chromium"): HeadlessBrowser {
  if (name === "chromium") return new Chromium();
  // Firefox and WebKit are given their page's address at startup, so each page gets a browser of its own.
  let opening: Promise<BrowserPage> | undefined;
  return {
    open: (url, options) => (opening = openAlone(name, url, options)),
    close: async () => void (await Promise.allSettled([opening?.then((page) => page.close())])),
  };
}

async function openAlone(
  name: "firefox" | "webkit",
  url: string,
  options: PageOptions,
): Promise<BrowserPage> {
  const path = findInstalled(name);
  if (!path) return openInPlaywrightBuild(name, url, options);
  if (name === "webkit") requireVirtualScreen();
  const { child, ended, whyNoStart, close } = await startProgram({ name, path }, (folder) =>
    COMMANDS[name]({ path, folder, url, ...options }),
  );
  let closing: Promise<void> | undefined;
  return {
    processIds: () => processTreeOf(child.pid),
    failedStart: ended.then(whyNoStart),
    close: () => (closing ??= close()),
  };
}
