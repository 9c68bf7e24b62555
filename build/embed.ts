import { basename, dirname } from "node:path";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { EXPORTED, LIVE_GLOBALS, withGlobalsBound } from "./guest.ts";

/**
 * Builds code that runs in a frame of its own, where it can load nothing:
 * `x.ts?script` imports as the text of one script, and `x.html?page` as the URL of one self-contained page.
 * `x.ts?guest` is a script that is to run beside foreign code.
 */
export function embed(): Plugin {
  return {
    name: "viewlab-embed",
    enforce: "pre",
    // The id is virtual, because Vite would otherwise treat the page as an entry of this build.
    async resolveId(source, importer) {
      const [, path, kind] = /^(.*)\?(script|guest|page)$/.exec(source) ?? [];
      const resolved = path && (await this.resolve(path, importer));
      return resolved ? `\0${kind}:${resolved.id}.js` : undefined;
    },
    async load(id) {
      const [, kind, file] = /^.(script|guest|page):(.*)\.js$/.exec(id) ?? [];
      if (!file) return undefined;
      if (kind === "script") return `export default ${JSON.stringify(await buildScript(file))};`;
      if (kind === "guest")
        return `export default ${JSON.stringify(withGlobalsBound(await buildScript(file, LIVE_GLOBALS)))};`;
      const name = `${basename(dirname(file))}.html`;
      return `export default import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name, source: (await buildPage(file)).html })};`;
    },
  };
}

async function buildScript(entry: string, define?: Record<string, string>): Promise<string> {
  const [chunk] = await buildAlone({
    define,
    build: {
      rolldownOptions: {
        input: entry,
        // Without this, Vite would drop the script's exports, as it does for a page.
        preserveEntrySignatures: "exports-only",
        output: { format: "iife", name: EXPORTED },
      },
    },
  });
  // The code is placed between script tags, where `</script` and `<!--` would change how the HTML is parsed.
  return chunk.code.replace(/<(?=\/script|!--)/gi, "\\x3c");
}

/** Builds one self-contained HTML page, and also returns the licences of the packages bundled into it. */
export async function buildPage(entry: string): Promise<{ html: string; licenses: string }> {
  const output = await buildAlone({
    root: dirname(entry),
    plugins: [embed(), viteSingleFile()],
    build: {
      modulePreload: false,
      license: true,
      // For older targets, light-dark() is rewritten to follow the system's colour scheme instead of the host's.
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      rolldownOptions: { input: entry },
    },
  });
  const textOf = (extension: string): string =>
    String((output.find(({ fileName }) => fileName.endsWith(extension)) as Rolldown.OutputAsset).source);
  return { html: textOf(".html"), licenses: textOf(".md") };
}

async function buildAlone(config: InlineConfig): Promise<Rolldown.RolldownOutput["output"]> {
  const built = await build({
    ...config,
    configFile: false,
    logLevel: "warn",
    build: { ...config.build, write: false },
  });
  return (built as Rolldown.RolldownOutput).output;
}
