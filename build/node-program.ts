import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { UserConfig } from "vite";

/** The package's one dependency and its optional peers. Everything else is bundled. */
export const EXTERNAL = ["playwright-core", "@playwright/test", "msw"];

/** Bundles Node programs with all that they import. `entries` maps a file's name to its source. */
export function nodeProgram(entries: Record<string, string>, { split }: { split: boolean }): UserConfig {
  return {
    plugins: [
      {
        // The output folder also holds the site, so it cannot be emptied. This removes only the chunks of an earlier
        // build, which would otherwise end up in the package.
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
          // Libraries make up most of the package's size, so the code is minified. A split build keeps its names, so
          // that stack traces stay readable.
          minify: split ? { mangle: false, compress: false } : true,
        },
      },
    },
  };
}
