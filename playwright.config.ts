import { defineConfig } from "@playwright/test";
import { THOROUGH_ONLY, THOROUGH } from "./conformance/support/thorough";
import { BROWSER_FLAGS, OFFLINE_FLAGS, SPEED_FLAGS } from "./src/driver/browsers/chromium-flags";

export default defineConfig({
  testDir: "conformance",
  testMatch: "*.spec.ts",
  globalSetup: "./conformance/support/global-setup.ts",
  grepInvert: THOROUGH ? undefined : new RegExp(THOROUGH_ONLY.tag),
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  // Playwright would transpile the built fixture, as it does not in node_modules.
  build: { external: ["**/dist/**"] },
  reporter: "list",
  use: {
    // An emulated scheme would override the one that the host gives each View.
    colorScheme: null,
    launchOptions: {
      executablePath: process.env.VIEWLAB_BROWSER,
      args: [...BROWSER_FLAGS, ...SPEED_FLAGS, ...OFFLINE_FLAGS],
    },
  },
});
