// Installs the tarball into empty folders, and types what the README and the CI guide say.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect } from "@playwright/test";
import { createServerV2 } from "./servers/specimen.js";
import { cleanEnvironment, pack } from "./support/packed";
import { projectIn, specimen } from "./support/project";
import { THOROUGH_ONLY } from "./support/thorough";
import { finished, test } from "./support/viewlab";

test.describe.configure({ mode: "default" });
let scratch;
let registry;
test.beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "viewlab-package-"));
  registry = pack(scratch);
});
test.afterAll(() => rmSync(scratch, { recursive: true }));

const blocksOf = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)\\n\`\`\``, "gms"))].map(
    ([, code]) => code,
  );

/** A folder beside the clone that holds a server and its View, and a shell in it. */
async function newProject(listen, sdk, view) {
  const project = projectIn(join(scratch, sdk));
  project.write({
    "package.json": { type: "module" },
    "server.json": { view: specimen(view) },
    "server.js": `process.argv.push("server.json", "${sdk}"); await import("${pathToFileURL("conformance/servers/stdio.js")}");`,
  });
  const env = { ...cleanEnvironment(scratch), npm_config_registry: await listen(registry) };
  const shell = (line) =>
    finished(spawn(line, { shell: true, cwd: project.path("."), env, timeout: test.info().timeout }));
  return { ...project, shell };
}

test("the README works, on a server of SDK 2.x", async ({ listen, page }) => {
  const project = await newProject(listen, "v2", "broken/partials/no-errors.html");
  project.write({
    "view.html": readFileSync(specimen("sound/complete.html"), "utf8"),
    "result.json": readFileSync(specimen("result.json"), "utf8"),
  });
  const origin = await listen(
    toNodeHandler(createMcpHandler(() => createServerV2(project.path("server.json")))),
  );
  const [install, stdio, http, html, init, ...rest] = blocksOf("README.md", "sh")
    .find((block) => block.includes("--save-dev"))
    .split("\n");
  expect(rest).toEqual([]);

  expect(await project.shell(install)).toMatchObject({ code: 0 });
  const installed = readdirSync(project.path("node_modules"), { recursive: true }).map((name) =>
    statSync(project.path(`node_modules/${name}`)),
  );
  expect(installed.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(40e6);

  // The finding that the README shows is this View's, but for the names of its files.
  const [, finding] = blocksOf("README.md", "text")[0].split("\n");
  const failing = { code: 1, stdout: expect.stringContaining(finding.replace(/.*view.html:11/, ":11")) };
  expect(await project.shell(stdio)).toMatchObject(failing);
  // The rest of the suite has just run on the same View.
  expect(
    await project.shell(
      http.replace(/http:\/\/localhost:3000(\S+)/, `${origin}$1 --rule partials/no-errors`),
    ),
  ).toMatchObject(failing);
  expect(await project.shell(`${html} --rule result`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("✓ result/renders"),
  });
  expect(await project.shell(init)).toMatchObject({ code: 0, stderr: "" });

  const command = project.path("node_modules/.bin/viewlab");
  const client = new Client({ name: "spec", version: "1" });
  await client.connect(
    new StdioClientTransport({ command, args: ["serve", "mermaid"], cwd: project.path(".") }),
  );
  const { tools } = await client.listTools();
  const { contents } = await client
    .readResource({ uri: tools[0]._meta.ui.resourceUri })
    .finally(() => client.close());
  expect(contents[0].text).toMatch(/^<!doctype html>/i);

  const open = spawn(command, ["open", "--", "node", "server.js"], {
    cwd: project.path("."),
    timeout: test.info().timeout,
  });
  try {
    await page.goto(/http\S+/.exec((await once(open.stdout, "data"))[0])[0]);
    await expect(page.frameLocator("iframe:visible").frameLocator("iframe").getByText("Bread")).toBeVisible();
  } finally {
    open.kill();
  }
});

test("the CI guide works, on a server of SDK 1.x", THOROUGH_ONLY, async ({ listen }) => {
  const project = await newProject(listen, "v1", "broken/partials/no-errors.html");
  const [install, gate, job, elsewhere, baseline, ...rest] = blocksOf("docs/ci.md", "sh");
  expect(rest).toEqual([]);
  expect(await project.shell(install)).toMatchObject({ code: 0 });
  const gated = await project.shell(gate);
  expect(gated, gated.stderr).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("✗ partials/no-errors"),
  });

  // The whole suite has run once, and one rule is enough to show the rest.
  const rules =
    'rules: { ...Object.fromEntries(RULES.map(({ id }) => [id, "off"])), "partials/no-errors": "error" }';
  project.write({
    "viewlab.config.ts": project
      .read("viewlab.config.ts")
      .replace("{ defineConfig }", "{ defineConfig, RULES }")
      .replace(/\/\/ rules:.*/, rules),
  });
  const steps = [...project.read(".github/workflows/viewlab.yml").matchAll(/- run: (.*)/g)].map(
    ([, step]) => step,
  );
  expect(steps).toEqual(["npm ci", job]);
  expect(await project.shell(steps.join(" && "))).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^::error title=partials\/no-errors/m),
  });
  expect(project.read("viewlab-results/report.html")).toContain("It throws on");

  expect((await project.shell(baseline)).code).toBe(0);
  expect((await project.shell(elsewhere)).code).toBe(0);
  expect(project.read("junit.xml")).toContain('<skipped message="in the baseline: It throws on');

  const delta = (text) =>
    `data: ${JSON.stringify({ choices: [{ delta: { tool_calls: [{ index: 0, function: { name: "show", arguments: text } }] } }] })}\n\n`;
  project.write({
    "stream.sse": delta('{"a":"b') + delta('c"}'),
    "library.js": blocksOf("docs/ci.md", "js").at(-1),
    "typed.ts": `import { judge, RULES, type Report } from "mcp-viewlab";
      export const level: Report["results"][0]["level"] = RULES[0].level;
      // @ts-expect-error A tool has a name.
      export const tool: Parameters<typeof judge>[0]["tool"] = { inputSchema: { type: "object" } };`,
  });
  expect(await project.shell("node library.js")).toMatchObject({ stdout: "{ a: 'b' }\n{ a: 'bc' }\n" });
  const tsc = `"${resolve("node_modules/.bin/tsc")}" --noEmit --strict --module nodenext typed.ts viewlab.config.ts`;
  expect(await project.shell(tsc)).toMatchObject({ code: 0, stdout: "" });
});
