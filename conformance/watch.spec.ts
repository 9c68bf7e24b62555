// Following a project's files, as its author saves them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { expectInView } from "./support/playground";
import { commandOf, descendantsOf, isRunning } from "./support/processes";
import { test } from "./support/project";
import { onResult, SOUND_HTML, soundWith } from "./support/views-server";

/** Reads its View once, as it starts, and keeps a state that differs each time. */
const SERVER = `
  import { writeFileSync } from "node:fs";
  writeFileSync("state.json", String(Math.random()));
  process.argv[2] = "specimen.json";
  await import(${JSON.stringify(resolve("conformance/servers/stdio.js"))});`;

function startIn(project, html, args, spec = {}) {
  project.write({
    "server.mjs": SERVER,
    "specimen.json": { ...spec, view: project.path("view.html") },
    "view.html": html,
  });
  const command = [resolve("dist/viewlab.js"), ...args, "--", process.execPath, "server.mjs"];
  const child = spawn(process.execPath, command, { cwd: project.path("."), timeout: test.info().timeout });
  const said = { stdout: "", stderr: "" };
  for (const name of Object.keys(said)) child[name].on("data", (data) => (said[name] += data));
  return { child, said };
}

test("check --watch follows a fault, a broken server and the fix, in one browser", async ({ project }) => {
  const throwing = soundWith(onResult('throw new Error("Planted");'));
  const args = ["check", "--watch", "--reporter", "json", "--rule", "server/resource,runtime/no-errors"];
  const { child, said } = startIn(project, throwing, args);
  const reports = () => (said.stdout.match(/.+\n/g) ?? []).map((line) => JSON.parse(line));
  const browser = () => descendantsOf(child.pid).find((pid) => commandOf(pid).includes("--headless"));
  async function save(files, expected) {
    said.stderr = "";
    project.write(files);
    await expect.poll(() => said.stderr, { timeout: 60_000 }).toMatch(expected);
  }

  await save({}, /Failed. Watching/);
  const first = browser();
  await save(
    { "view.html": SOUND_HTML },
    /Changed: view.html\n[^]*✓ runtime.no-errors is fixed\n[^]*Since the last run:[^]*Passed. Watching/,
  );
  expect([browser(), first]).toEqual([first, expect.any(Number)]);
  await save({ "server.mjs": "throw new Error('Typo');" }, /Typo[^]*Could not tell. Watching/);
  await save(
    { "server.mjs": SERVER, "view.html": throwing },
    /no-errors now fails: .*Planted[^]*Failed. Watching/,
  );
  const outcomes = reports().map(({ results }) => results.map(({ outcome }) => outcome).join());
  expect(outcomes).toEqual(["pass,fail", "pass,pass", "", "pass,fail"]);

  const started = descendantsOf(child.pid);
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([1, null]);
  await expect.poll(() => started.filter(isRunning)).toEqual([]);
});

test("check --watch takes no script from the cache of an earlier run", async ({ project, listen }) => {
  let version = "First";
  const headers = { "content-type": "text/javascript", "cache-control": "max-age=3600" };
  const origin = await listen((_request, response) =>
    response.writeHead(200, headers).end(`console.log("${version} version");`),
  );
  const html = `${SOUND_HTML}<script src="${origin}/view.js"></script>`;
  const args = ["check", "--watch", "--save-run", "--rule", "handshake/completes"];
  const { child, said } = startIn(project, html, args, {
    content: { _meta: { ui: { csp: { resourceDomains: [origin] } } } },
  });
  async function versionsSeenIn(run) {
    await expect.poll(() => said.stderr.match(/Watching/g)?.length).toBe(run);
    return project.read("viewlab-results/check.run.json").match(/\w+(?= version)/g);
  }

  expect(await versionsSeenIn(1)).toEqual(["First"]);
  version = "Second";
  project.write({ "view.html": `${html}\n` });
  expect(await versionsSeenIn(2)).toEqual(["Second"]);
  child.kill("SIGINT");
  await once(child, "close");
});

test("open starts its server again when a file changes", async ({ project, page }) => {
  const showing = (text) => soundWith(`document.body.append("${text}");`);
  const { child, said } = startIn(project, showing("Before"), ["open"]);
  await expect.poll(() => said.stdout).toContain("http");
  await page.goto(/http\S+/.exec(said.stdout)[0]);
  await expectInView(page, "Before");
  project.write({ "view.html": showing("After") });
  await expectInView(page, "After");
  child.kill("SIGINT");
  await once(child, "close");
});
