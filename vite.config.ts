import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type UserConfig } from "vite";
import { appViews } from "./build/app-views.ts";
import { embed } from "./build/embed.ts";
import { EXPORTS } from "./build/exports.ts";
import { FIRST_LOAD } from "./build/first-load.ts";
import { nodeProgram } from "./build/node-program.ts";
import { oneValidator } from "./build/one-validator.ts";
import { viewOrigins } from "./build/view-origins.ts";

const inSource = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

const site: UserConfig = {
  root: "src",
  // Relative, so that the site works under any path.
  base: "./",
  plugins: [
    embed(),
    oneValidator(),
    appViews(inSource("apps")),
    svelte({ configFile: false }),
    viewOrigins(process.env.VIEWLAB_VIEW_ORIGINS),
  ],
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: "third-party-licenses.md" },
    // The font subsetter, which is loaded only on demand.
    chunkSizeWarningLimit: 1700,
    rolldownOptions: {
      input: ["index.html", "tutorial.html", "runner.html", "fixture.html", "grader.html"].map(inSource),
      output: { codeSplitting: { groups: [FIRST_LOAD] } },
    },
  },
};

const command = nodeProgram(
  Object.fromEntries(
    Object.entries({ viewlab: "src/cli/main.ts", ...EXPORTS }).map(([name, path]) => [`${name}.js`, path]),
  ),
  { split: true },
);

export default defineConfig(({ mode }) => (mode === "command" ? command : site));
