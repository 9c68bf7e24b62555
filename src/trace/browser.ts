export const BROWSER_TITLES = { chromium: "Chromium", firefox: "Firefox", webkit: "WebKit" };

export type BrowserName = keyof typeof BROWSER_TITLES;

export const BROWSER_NAMES = Object.keys(BROWSER_TITLES) as BrowserName[];

/** Chromium is the default, and so goes without saying in texts, file names and baselines. */
export function unlessDefault(browser?: BrowserName): BrowserName | undefined {
  return browser === "chromium" ? undefined : browser;
}

/** Such as " in Firefox", to follow what happened there. */
export function inBrowser(browser?: BrowserName): string {
  const name = unlessDefault(browser);
  return name ? ` in ${BROWSER_TITLES[name]}` : "";
}

/**
 * WebKit runs a page and all its frames on one thread, so a View that hangs also stops the host. The command
 * therefore has WebKit end any script that has run for this long.
 */
export const WEBKIT_SCRIPT_LIMIT_MS = 10_000;
