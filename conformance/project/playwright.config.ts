// A View author's project, which fixture-runs.spec.ts runs. Some of its tests fail on purpose.
import { defineConfig } from "@playwright/test";
import type { ViewlabOptions } from "mcp-viewlab/playwright";
import { OFFLINE_FLAGS } from "../../src/driver/browsers/chromium-flags";

export default defineConfig<ViewlabOptions>({
  fullyParallel: true,
  workers: 1,
  retries: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  snapshotPathTemplate: `${process.env.SCRATCH}/{projectName}-{arg}{ext}`,
  // As it would be in node_modules.
  build: { external: ["**/dist/**"] },
  use: { launchOptions: { args: OFFLINE_FLAGS } },
  projects: [
    { name: "light" },
    { name: "dark phone", grep: /looks/, use: { host: "phone", colorScheme: "dark" } },
  ],
});
