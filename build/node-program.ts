import type { UserConfig } from "vite";

/** Bundles a Node program with all that it imports into one file. */
export function nodeProgram(entry: string, fileName: string): UserConfig {
  return {
    ssr: { noExternal: true, external: ["playwright-core"] },
    build: {
      ssr: entry,
      target: "node20",
      emptyOutDir: false,
      license: { fileName: "third-party-licenses.md" },
      rolldownOptions: { output: { entryFileNames: fileName, codeSplitting: false } },
    },
  };
}
