import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";
import { WEBKIT_SCRIPT_LIMIT_MS } from "../../trace/browser";
import type { Launch } from "./browser";
import type { CommandLine } from "./program";

/** JavaScriptCore reads its options from the environment. On macOS, only names with `__XPC_` reach a page's process. */
export const WEBKIT_ENVIRONMENT = {
  JSC_watchdog: String(WEBKIT_SCRIPT_LIMIT_MS),
  __XPC_JSC_watchdog: String(WEBKIT_SCRIPT_LIMIT_MS),
};

/** Not every browser understands a range of addresses. */
export const LOOPBACK_HOSTS = ["127.0.0.1", "127.0.0.0/8", "::1", "localhost", "*.localhost"];

/** For WebKitGTK's MiniBrowser, which has no headless mode and so runs on a virtual screen. */
export async function webkitCommand({ path, folder, url, offline }: Launch): Promise<CommandLine> {
  // The address goes into a file, since it holds the relay's token and other users can read a command line.
  const start = join(folder, "start.html");
  await writeFile(start, `<script>location.replace(${JSON.stringify(url)})</script>`);
  // Viewlab's own server is set as the proxy for all but loopback, and refuses those requests.
  const proxy = [`--proxy=${new URL(url).origin}`, ...LOOPBACK_HOSTS.map((host) => `--ignore-host=${host}`)];
  return {
    command: [
      ...["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1280x24", path],
      // A View could otherwise open connections in ways that a content security policy does not govern.
      "--features=-LinkPreconnect,-LinkDNSPrefetch",
      "--enable-webrtc=false",
      ...(offline ? proxy : []),
      pathToFileURL(start).href,
    ],
    env: {
      ...WEBKIT_ENVIRONMENT,
      GDK_BACKEND: "x11",
      GTK_THEME: "Adwaita",
      NO_AT_BRIDGE: "1",
      XDG_CACHE_HOME: folder,
      XDG_DATA_HOME: folder,
    },
    // The X server has a lock file to remove.
    endsGently: true,
  };
}

export function requireVirtualScreen(): void {
  if (!which.sync("xvfb-run", { nothrow: true }))
    throw new Error(
      'WebKitGTK needs "xvfb-run", which was not found. On Debian and Ubuntu, install xvfb and xauth.',
    );
}
