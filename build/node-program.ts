import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { UserConfig } from "vite";

/** The package's dependency and its optional peers. All else is bundled. */
export const EXTERNAL = ["playwright-core", "@playwright/test", "msw"];

/** Bundles Node programs with all that they import. `entries` maps a file's name to its source. */
export function nodeProgram(entries: Record<string, string>, { split }: { split: boolean }): UserConfig {
  return {
    plugins: [
      {
        // The folder also holds the site, so it cannot be emptied. An earlier build's chunks would be packed too.
        name: "viewlab-fresh-chunks",
        renderStart: ({ dir = "dist" }) => rm(join(dir, "chunks"), { recursive: true, force: true }),
      },
    ],
    ssr: { noExternal: true, external: EXTERNAL },
    build: {
      ssr: true,
      target: "node20",
      emptyOutDir: false,
      reportCompressedSize: false,
      license: { fileName: "third-party-licenses.md" },
      rolldownOptions: {
        input: entries,
        output: {
          entryFileNames: "[name]",
          chunkFileNames: "chunks/[name].js",
          codeSplitting: split,
          // The libraries are most of the package's size. Names stay, for the sake of stack traces.
          minify: split ? { mangle: false, compress: false } : true,
        },
      },
    },
  };
}
