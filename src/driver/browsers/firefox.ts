import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Launch, PageOptions } from "./browser";
import type { CommandLine } from "./program";

type Preferences = Record<string, string | number | boolean>;

const PREFERENCES: Preferences = {
  // Give each site its own process, so that the host survives a View that hangs.
  "fission.autostart": true,
  "fission.webContentIsolationStrategy": 1,
  // Never throttle or stop a page, and let it have the focus.
  "dom.max_script_run_time": 0,
  "dom.timeout.enable_budget_timer_throttling": false,
  "focusmanager.testmode": true,
  // Render the same on every machine, and as if there were a mouse.
  "ui.useOverlayScrollbars": 1,
  "ui.primaryPointerCapabilities": 6,
  "ui.allPointerCapabilities": 6,
  "layout.css.prefers-color-scheme.content-override": 1,
  "media.volume_scale": "0.0",
  // A View cannot open connections in the ways that a content security policy does not govern.
  "network.dns.disablePrefetch": true,
  "network.http.speculative-parallel-limit": 0,
  "network.preconnect": false,
  "media.peerconnection.enabled": false,
  // Show no prompts or welcome pages.
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.newtab.preload": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  // Send no background requests, such as those for updates and telemetry.
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.safebrowsing.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

export function firefoxPreferences(url: string, { offline }: PageOptions): Preferences {
  if (!offline) return PREFERENCES;
  // Viewlab's own server is set as the proxy for all but loopback, and refuses those requests.
  const { hostname, port } = new URL(url);
  return {
    ...PREFERENCES,
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
  };
}

export async function firefoxCommand({ path, folder, url, offline }: Launch): Promise<CommandLine> {
  const profile = join(folder, "profile");
  // The address goes into the profile, since it holds the relay's token and other users can read a command
  // line.
  const start = {
    "browser.startup.page": 1,
    "browser.startup.homepage": url,
    "browser.startup.firstrunSkipsHomepage": false,
  };
  const lines = Object.entries({ ...firefoxPreferences(url, { offline }), ...start }).map(
    ([name, value]) => `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});\n`,
  );
  await mkdir(profile);
  await writeFile(join(profile, "user.js"), lines.join(""));
  return {
    command: [path, "--headless", "--no-remote", "--profile", profile],
    env: {
      MOZ_HEADLESS_WIDTH: "1000",
      MOZ_HEADLESS_HEIGHT: "1100",
      MOZ_CRASHREPORTER_DISABLE: "1",
      // Without it, a release of Firefox ignores "services.settings.server".
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
    },
  };
}
