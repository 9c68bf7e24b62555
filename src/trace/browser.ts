export const BROWSER_TITLES = { chromium: "Chromium", firefox: "Firefox", webkit: "WebKit" };

export type BrowserName = keyof typeof BROWSER_TITLES;

/**
 * WebKit runs a page and all its frames on one thread, so a View that hangs also stops the host. The command
 * therefore has WebKit end any script that has run for this long.
 */
export const WEBKIT_SCRIPT_LIMIT_MS = 10_000;
