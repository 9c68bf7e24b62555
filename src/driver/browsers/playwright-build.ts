// Playwright's builds of Firefox and WebKit speak protocols of their own, so Playwright has to start them.
import { processTreeOf } from "../process-group";
import type { BrowserPage, PageOptions } from "./browser";
import { findPlaywrightBuild, notFound } from "./find";
import { firefoxPreferences } from "./firefox";
import { LOOPBACK_HOSTS, WEBKIT_ENVIRONMENT } from "./webkit";

const FOR_PLAYWRIGHT = {
  // Playwright cannot drive Firefox if frames have processes of their own.
  "fission.webContentIsolationStrategy": 0,
  // Cookies are partitioned, as they are in a released Firefox.
  "network.cookie.cookieBehavior": 5,
};

export async function openInPlaywrightBuild(
  name: "firefox" | "webkit",
  url: string,
  options: PageOptions,
): Promise<BrowserPage> {
  if (!(await findPlaywrightBuild(name))) throw notFound(name);
  const type = (await import("playwright-core"))[name];
  // Only `launchServer` exposes the process id, which the memory guard needs.
  const server = await type.launchServer({
    host: "127.0.0.1",
    env: { ...process.env, ...WEBKIT_ENVIRONMENT },
    firefoxUserPrefs: { ...firefoxPreferences(url, options), ...FOR_PLAYWRIGHT },
    proxy: options.offline ? { server: new URL(url).origin, bypass: LOOPBACK_HOSTS.join() } : undefined,
    // The command handles these, and reports what it has judged so far.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  try {
    const browser = await type.connect(server.wsEndpoint());
    // In Firefox an emulated scheme would override the one that the host gives each View. WebKit would follow the
    // user's system without one.
    const colorScheme = name === "webkit" ? "light" : null;
    const page = await browser.newPage({ viewport: { width: 1000, height: 1000 }, colorScheme });
    await page.goto(url, { waitUntil: "commit" });
  } catch (error) {
    await server.kill();
    throw error;
  }
  return { processIds: () => processTreeOf(server.process().pid), close: () => server.kill() };
}
