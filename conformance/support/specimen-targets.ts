import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build } from "vite";
import { SPECIMEN_DATA, stdio, test } from "./viewlab";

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
