import type { UserConfig } from "vite";

/** The package's dependency and its optional peers. All else is bundled. */
export const EXTERNAL = ["playwright-core", "@playwright/test", "msw"];

/** Bundles Node programs with all that they import. `entries` maps a file's name to its source. */
export function nodeProgram(entries: Record<string, string>, { split }: { split: boolean }): UserConfig {
  return {
    ssr: { noExternal: true, external: EXTERNAL },
    build: {
      ssr: true,
      target: "node20",
      emptyOutDir: false,
      reportCompressedSize: false,
      license: { fileName: "third-party-licenses.md" },
      rolldownOptions: {
        input: entries,
        // Without a hash, a new build overwrites the last one's chunks.
        output: { entryFileNames: "[name]", chunkFileNames: "chunks/[name].js", codeSplitting: split },
      },
    },
  };
}
