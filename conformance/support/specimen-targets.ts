import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect } from "@playwright/test";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build } from "vite";
import { check, SPECIMENS, stdio, test } from "./viewlab";

const CASES = [{ args: resolve(SPECIMENS, "arguments.json"), result: resolve(SPECIMENS, "result.json") }];

/**
 * Checks specimens that share their options in one run. Returns each with its part of the Report and its
 * saved run.
 */
export async function checkSpecimens(specimens, selection = []) {
  const [config, folder] = ["viewlab.config.json", "results"].map((name) => test.info().outputPath(name));
  const targets = {};
  for (const [index, specimen] of specimens.entries())
    targets[`s${index}`] = await targetFor(specimen, index);
  writeFileSync(config, JSON.stringify({ targets }));

  const { report } = await check(
    "--config",
    config,
    "--output-dir",
    folder,
    "--save-run",
    ...specimens[0].options,
    ...selection,
  );
  expect([report.aborted, report.unconsented]).toEqual([undefined, []]);
  const ofTarget = (list, index) => list.filter(({ target }) => target === `s${index}`);
  return specimens.map((specimen, index) => ({
    specimen,
    report: { ...report, results: ofTarget(report.results, index), inputs: ofTarget(report.inputs, index) },
    run: JSON.parse(readFileSync(`${folder}/s${index}.run.json`, "utf8")),
  }));
}

/** Scripts and components are bundled into a page first. */
async function targetFor({ path }, index) {
  if (path.endsWith(".json")) return { command: stdio(path).slice(1), cwd: resolve(".") };
  if (path.endsWith(".html")) return { html: resolve(path), cases: CASES };

  const [input, html] = ["entry.js", "view.html"].map((name) => test.info().outputPath(`${index}`, name));
  const imported = JSON.stringify(resolve(path));
  const entry = path.endsWith(".svelte")
    ? `import { mount } from "svelte"; import View from ${imported}; mount(View, { target: document.body });`
    : `import ${imported};`;
  mkdirSync(dirname(input), { recursive: true });
  writeFileSync(input, entry);
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    plugins: [svelte({ configFile: false, emitCss: false })],
    build: { write: false, modulePreload: false, rolldownOptions: { input } },
  });
  const script = output[0].code.replaceAll("</script", "<\\/script");
  writeFileSync(
    html,
    `<!doctype html><meta name="color-scheme" content="light dark"><body><script type="module">${script}</script>`,
  );
  return { html, cases: CASES };
}
