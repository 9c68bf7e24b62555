import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { buildPage } from "./embed.ts";

/** Builds each app's View to `apps/<name>.html`, a fixed place where the page and the command both find it. */
export function appViews(folder: string): Plugin {
  return {
    name: "viewlab-app-views",
    async generateBundle() {
      for (const name of readdirSync(folder)) {
        const entry = join(folder, name, "view.html");
        if (!existsSync(entry)) continue;
        const { html, licenses } = await buildPage(entry);
        this.emitFile({ type: "asset", fileName: `apps/${name}.html`, source: html });
        this.emitFile({ type: "asset", fileName: `apps/${name}.licenses.md`, source: licenses });
      }
    },
  };
}
