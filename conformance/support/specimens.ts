import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build } from "vite";
import { SPECIMEN_DATA, SPECIMENS, stdio, test } from "./viewlab";

/** A broken specimen is named for its rule: `partials/no-errors.html`, or with a variant, `no-errors.sdk.ts`. */
export function specimensIn(folder) {
  const names = readdirSync(`${SPECIMENS}/${folder}`, { recursive: true }).filter(extname).sort();
  return names.map((name) => {
    const path = `${SPECIMENS}/${folder}/${name}`;
    const source = readFileSync(path, "utf8");
    const expected = name.endsWith(".json") ? JSON.parse(source).expect : /Expect: (.*)/.exec(source)?.[1];
    return { name, path, rule: name.split(".")[0], expected };
  });
}

/** The arguments that make `viewlab check` play a specimen. Scripts and components are bundled into a page first. */
export async function targetFor({ path }) {
  if (path.endsWith(".json")) return stdio(path);
  if (path.endsWith(".html")) return [path, ...SPECIMEN_DATA];

  const scratch = test.info().outputPath();
  const imported = JSON.stringify(resolve(path));
  const entry = path.endsWith(".svelte")
    ? `import { mount } from "svelte"; import View from ${imported}; mount(View, { target: document.body });`
    : `import ${imported};`;
  writeFileSync(`${scratch}/entry.js`, entry);
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    plugins: [svelte({ configFile: false, emitCss: false })],
    build: { write: false, modulePreload: false, rolldownOptions: { input: `${scratch}/entry.js` } },
  });
  const script = output[0].code.replaceAll("</script", "<\\/script");
  const page = `<!doctype html><meta name="color-scheme" content="light dark"><body><script type="module">${script}</script>`;
  writeFileSync(`${scratch}/view.html`, page);
  return [`${scratch}/view.html`, ...SPECIMEN_DATA];
}
