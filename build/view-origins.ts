import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { SANDBOX_FILE, VIEW_ORIGINS_META } from "../src/profiles/reach.ts";

/** Builds the static site for a second origin, and beside it the one page that this origin is to serve. */
export function viewOrigins(pattern: string | undefined): Plugin | undefined {
  if (!pattern) return undefined;
  if (!/^https?:\/\/(\*\.)?[a-z\d.-]+(:\d+)?$/.test(pattern))
    throw new Error(
      `VIEWLAB_VIEW_ORIGINS is "${pattern}". Give an origin such as https://*.views.example.com.`,
    );
  return {
    name: "viewlab-view-origins",
    transformIndexHtml: () => [{ tag: "meta", attrs: { name: VIEW_ORIGINS_META, content: pattern } }],
    writeBundle({ dir = "" }) {
      const [assets, folder] = [join(dir, "assets"), join(dir, "../view-origin")];
      mkdirSync(folder, { recursive: true });
      for (const name of readdirSync(assets).filter((each) => SANDBOX_FILE.test(each)))
        copyFileSync(join(assets, name), join(folder, "index.html"));
    },
  };
}
