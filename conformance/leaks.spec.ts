// Nothing leaks, and nothing is lost.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import fc from "fast-check";
import { judgeSavedRun } from "../dist/library.js";
import { answer, echoOf } from "./servers/leaky.js";
import { test } from "./support/project";
import { SPECIMEN_DATA, start } from "./support/viewlab";
import { onResult, SOUND_HTML, soundWith, viewsServer } from "./support/views-server";

const SEED = 17;
const PLACES = ["shell", "env", "flag", "joinedFlag", "header", "bearer", "cookie", "query"];
const word = (length) => fc.stringMatching(new RegExp(`^([a-zA-Z][0-9]){${length / 2}}$`));
/** Two random words, with a character between them that one encoding or another escapes. */
const anySecret = fc.tuple(word(14), fc.constantFrom(...'/+"&<\\='), word(14));

/** Draws, logs and throws what it gets, and then goes blank. */
const TALKATIVE_VIEW = soundWith(
  onResult(`const text = data.params.content[0].text;
    state.textContent = text; console.error(text); document.body.hidden = true; throw new Error(text);`),
);

/** A text, and what the base64 in it stands for at each alignment. */
function decodings(text) {
  const runs = text.match(/[\w+/]{16,}/g) ?? [];
  const decoded = [0, 1, 2, 3].map((at) => runs.map((run) => Buffer.from(run.slice(at), "base64")).join(" "));
  return [text, ...decoded].join("\n");
}

test("a secret from any place, echoed in any way, is in no file", async ({ project, listen }) => {
  const [parts] = fc.sample(fc.record(Object.fromEntries(PLACES.map((place) => [place, anySecret]))), {
    seed: SEED,
    numRuns: 1,
    unbiased: true,
  });
  const secret = Object.fromEntries(PLACES.map((place) => [place, parts[place].join("")]));
  const origin = await listen(async (request, response) => {
    const { headers, method } = request;
    const url = new URL(request.url, origin);
    const way = url.pathname.slice(1);
    const secrets = [headers["x-team"], headers.authorization, headers.cookie, url.searchParams.get("k")];
    const sent = method === "POST" ? await json(request) : {};
    if (way === "404" || (Number(way) && sent.method === "tools/call"))
      return response.writeHead(Number(way)).end(`${request.url} ${echoOf(secrets)}`);
    const messages = answer(sent, { html: TALKATIVE_VIEW, way, secrets });
    if (messages.length === 0) return response.writeHead(method === "POST" ? 202 : 405).end();
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(messages.map((message) => `data: ${message}\n\n`).join(""));
  });
  const server = [process.execPath, resolve("conformance/servers/leaky.js"), "view.html"];
  const overStdio = (way) => ({
    command: [...server, way, "--api-key", secret.flag, `--token=${secret.joinedFlag}`],
    env: { API_KEY: secret.env, USE_AUTH: "true", DEBUG_TOKEN: "1", DB_PASSWORD: "message" },
    cases: [{ args: { token: secret.shell } }],
  });
  const overHttp = (way) => ({
    url: `${origin}/${way}?k=${encodeURIComponent(secret.query)}`,
    headers: {
      "X-Team": secret.header,
      Authorization: `Bearer ${secret.bearer}`,
      Cookie: `a=${secret.cookie}`,
    },
  });
  const targets = Object.fromEntries([
    ...["result", "isError", "error", "crash"].map((way) => [`stdio-${way}`, overStdio(way)]),
    ...["result", "403", "404", "500"].map((way) => [`http-${way}`, overHttp(way)]),
  ]);
  project.write({ "view.html": TALKATIVE_VIEW, "viewlab.config.json": { targets } });

  const { stdout, stderr, code } = await project.viewlab(
    "check --rule result/renders,server --save-run --save-cases --reporter list,github,html,junit,json=report.json",
    { SHELL_TOKEN: secret.shell, GITHUB_STEP_SUMMARY: project.path("summary.md") },
  );
  expect(code, stderr).toBe(1);
  const written = readdirSync(project.path("."), { recursive: true }).filter(
    (name) => statSync(project.path(name)).isFile() && name !== "viewlab.config.json",
  );
  for (const kind of ["report.html", "junit.xml", "summary.md", ".trace.json", ".run.json", "show.json"])
    expect(
      written.filter((name) => name.endsWith(kind) && project.read(name).includes("[secret]")),
      kind,
    ).not.toEqual([]);
  const outputs = {
    stdout,
    stderr,
    ...Object.fromEntries(written.map((name) => [name, project.read(name)])),
  };
  const leaks = Object.entries(outputs).flatMap(([name, text]) => {
    const all = decodings(text);
    return PLACES.filter((place) => [0, 2].some((at) => all.includes(parts[place][at]))).map(
      (place) => `${place} in ${name}`,
    );
  });
  expect(leaks).toEqual([]);
  expect(Object.keys(outputs).filter((name) => outputs[name].includes("Out of cheese"))).toEqual(["stderr"]);

  // The arguments held a secret, and a password was one of the Trace's own words.
  const outcomes = (results) => results.map(({ rule, outcome }) => `${rule}: ${outcome}`);
  const again = await judgeSavedRun(JSON.parse(project.read("viewlab-results/stdio-result.run.json")));
  const { results } = JSON.parse(project.read("report.json"));
  expect(outcomes(again.results)).toEqual(
    outcomes(results.filter(({ target }) => target === "stdio-result")),
  );
});

test("a server from an MCP config gets its own variables, and not the shell's", async ({ project }) => {
  const script = "console.error(process.env.OWN, process.env.OF_THE_SHELL, typeof process.env.PATH)";
  const app = { command: process.execPath, args: ["-e", script], env: { OWN: "mine" } };
  project.write({ ".vscode/mcp.json": { servers: { app } } });
  const { stderr } = await project.viewlab("check server:app", { OF_THE_SHELL: "theirs" });
  expect(stderr).toContain("mine undefined string");
});

test("a closed pipe changes no exit code, and costs no file", async ({ write }) => {
  const [view, report] = [write("view.html", TALKATIVE_VIEW), write("r.html", "")];
  const child = start(
    "check",
    view,
    "--rule",
    "result/renders",
    "--no-traces",
    "--output",
    report,
    ...SPECIMEN_DATA,
  );
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  expect(await once(child, "exit")).toEqual([1, null]);
  expect(readFileSync(report, "utf8")).toMatch(/^<!doctype html>/i);
});

test("no report replaces an input", async ({ project }) => {
  const files = { "report.html": SOUND_HTML, "args.json": "{}", "server.js": "" };
  project.write(files);
  for (const line of [
    "report.html --output ./report.html",
    "report.html --output-dir . --reporter list,html",
    "report.html --args @args.json --reporter json=args.json",
    "--output server.js -- node server.js",
  ]) {
    expect(await project.viewlab(`check ${line}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("This is an input of the run"),
    });
  }
  expect(Object.keys(files).map(project.read)).toEqual(Object.values(files));
});

test("a check that is killed leaves no temporary file", async ({ listen }) => {
  test.skip(process.platform === "win32", "It takes a POSIX shell.");
  // Outside the test's own folder, whose path is too long for the browser's socket.
  const folder = mkdtempSync(join(tmpdir(), "t-"));
  let whileRunning;
  function kill() {
    whileRunning = readdirSync(folder);
    child.kill("SIGKILL");
  }
  const origin = await listen(viewsServer({ show: SOUND_HTML }, kill));
  const child = spawn(process.execPath, ["dist/viewlab.js", "check", "--rule", "result/renders", origin], {
    env: { ...process.env, TMPDIR: folder },
  });
  await once(child, "exit");
  expect(whileRunning).not.toEqual([]);
  await expect.poll(() => readdirSync(folder)).toEqual([]);
  rmdirSync(folder);
});
