import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 1,
  reporter: "dot",
  outputDir: "../../test-results/bench",
  // Playwright would transpile the built package, as it does not in node_modules.
  build: { external: ["**/dist/**"] },
  use: { target: process.env.SERVER_URL, host: "chatgpt", allowCalls: true },
});
