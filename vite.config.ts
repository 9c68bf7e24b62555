import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type UserConfig } from "vite";
import { embed } from "./build/embed.ts";

const inSource = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

const site: UserConfig = {
  root: "src",
  // Relative, so that the site works under any path.
  base: "./",
  plugins: [embed(), svelte({ configFile: false })],
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    reportCompressedSize: false,
    rolldownOptions: { input: [inSource("index.html"), inSource("runner.html")] },
  },
};

const command: UserConfig = {
  ssr: { noExternal: true, external: ["playwright-core"] },
  build: {
    ssr: inSource("cli/main.ts"),
    target: "node20",
    emptyOutDir: false,
    rolldownOptions: { output: { entryFileNames: "viewlab.js", codeSplitting: false } },
  },
};

export default defineConfig(({ mode }) => (mode === "command" ? command : site));
