// Finds a browser's program on this machine.
import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { BROWSER_TITLES, type BrowserName } from "../../trace/browser";

interface BrowserLocation {
  /** The environment variable in which the user can name the program. */
  variable: string;
  /** Names on the PATH and absolute paths, the best first. */
  candidates: string[];
  /** What to install if the browser is not found. */
  packages: string;
}

const inWindowsFolders = (...paths: string[]): string[] =>
  ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((variable) => {
    const root = process.env[variable];
    return root ? paths.map((path) => join(root, path)) : [];
  });

/** Chromium without its user interface, which starts sooner. */
const HEADLESS_SHELLS = ["chrome-headless-shell", "chromium-headless-shell"];

const LOCATIONS: Record<BrowserName, BrowserLocation> = {
  chromium: {
    variable: "VIEWLAB_BROWSER",
    candidates: [
      ...["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"],
      ...["Google Chrome", "Chromium", "Microsoft Edge"].map(
        (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
      ),
      ...inWindowsFolders("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"),
    ],
    packages: "Chrome, Chromium or Edge",
  },
  firefox: {
    variable: "VIEWLAB_FIREFOX",
    candidates: [
      ...["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
      ...inWindowsFolders("Mozilla Firefox/firefox.exe"),
    ],
    packages: "Firefox",
  },
  webkit: {
    variable: "VIEWLAB_WEBKIT",
    candidates: ["lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "libexec", "lib"].flatMap((folder) =>
      ["webkit2gtk-4.1", "webkitgtk-6.0"].map((build) => `/usr/${folder}/${build}/MiniBrowser`),
    ),
    packages: "WebKitGTK's MiniBrowser (on Debian and Ubuntu: webkit2gtk-driver, xvfb and xauth)",
  },
};

/** The program that the user has named, or else one that is installed. Playwright's builds do not count. */
export function findInstalled(name: BrowserName, { headless = false } = {}): string | undefined {
  const { variable, candidates } = LOCATIONS[name];
  const chosen = process.env[variable];
  const shells = headless && name === "chromium" ? HEADLESS_SHELLS : [];
  for (const program of chosen ? [chosen] : [...shells, ...candidates]) {
    const path = which.sync(program, { nothrow: true });
    if (path) return path;
  }
  if (chosen) throw new Error(`${variable} is "${chosen}", which is not a program on this machine.`);
  return undefined;
}

export async function findPlaywrightBuild(name: BrowserName): Promise<string | undefined> {
  const playwright = await import("playwright-core");
  return [playwright[name].executablePath()].find(existsSync);
}

/** Playwright's Chromium can be started like any other, so it serves where none is installed. */
export async function findChromium(options?: { headless: boolean }): Promise<string | undefined> {
  return findInstalled("chromium", options) ?? findPlaywrightBuild("chromium");
}

export function notFound(name: BrowserName): Error {
  const { variable, packages } = LOCATIONS[name];
  return new Error(
    `${BROWSER_TITLES[name]} was not found. Install ${packages}, run "npx playwright-core install ${name}", or set ${variable}.`,
  );
}

export function adviceOnFailedStart(name: BrowserName): string {
  return `Name another with ${LOCATIONS[name].variable}. If libraries are missing, "npx playwright-core install-deps ${name}" installs them.`;
}
