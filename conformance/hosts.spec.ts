import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { THOROUGH_ONLY } from "./support/thorough";
import { check, SPECIMEN_DATA, SPECIMENS, stdio, test, viewlab } from "./support/viewlab";

const broken = (name) => [`${SPECIMENS}/broken/${name}`, ...SPECIMEN_DATA];
const view = (name) => [`${SPECIMENS}/views/${name}`, ...SPECIMEN_DATA];
const outcomes = ({ report }) =>
  Object.fromEntries(report.results.map(({ host, outcome }) => [host, outcome]));

test("--host all shows that a blob worker works in Claude and not in VS Code", async () => {
  const { stdout, code } = await viewlab(
    "check",
    ...broken("sandbox/csp.worker.html"),
    "--host",
    "all",
    "--rule",
    "sandbox/csp",
  );
  expect(stdout).toMatch(
    /spec +claude +chatgpt +vscode +goose +cursor +copilot +phone\n +sandbox\/csp +✗ +✓ +! +✗ +✗ +! +! +!/,
  );
  expect(stdout).toContain("error in spec, vscode, goose\n      It needs a blob: URL (worker-src)");
  expect(stdout).toMatch(
    /warning in chatgpt, cursor, copilot, phone\n[^]*No source gives the fact allowsBlobWorkers/,
  );
  expect(code).toBe(1);
});

test("a fault does not apply under a host that never provokes it", async () => {
  const run = await check(
    ...broken("partials/no-errors.html"),
    "--host",
    "claude,goose",
    "--rule",
    "partials/no-errors",
  );
  expect(outcomes(run)).toEqual({ claude: "fail", goose: "inapplicable" });
});

test("VS Code ignores origins that only the listing declares", async ({ server, listen }) => {
  const api = await listen((_request, response) =>
    response.writeHead(200, { "access-control-allow-origin": "*" }).end("ok"),
  );
  const target = stdio(
    server({ view: "fetches.html", listing: { _meta: { ui: { csp: { connectDomains: [api] } } } } }),
  );
  const run = await check(
    "--allow-calls",
    "--args",
    JSON.stringify({ api }),
    "--host",
    "spec,vscode",
    "--rule",
    "sandbox/csp",
    ...target,
  );
  expect(outcomes(run)).toEqual({ spec: "pass", vscode: "fail" });
  expect(run.said("sandbox/csp")).toContain("Repeat it on the content item");
});

test("a profile of one's own", async ({ write }) => {
  const profile = write(
    "mine.json",
    JSON.stringify({ version: 1, id: "mine", facts: { allowsEval: { value: true } } }),
  );
  const run = await check(
    ...broken("sandbox/csp.html"),
    "--host",
    `spec,${profile}`,
    "--rule",
    "sandbox/csp",
  );
  expect(outcomes(run)).toEqual({ spec: "fail", mine: "pass" });
  expect((await viewlab("hosts", profile)).stdout).toMatch(
    /allowsEval +true\n[^]*not established: as the spec/,
  );
  expect((await viewlab("check", "example:mermaid", "--host", "claud")).stderr).toContain(
    'There is no host "claud"',
  );
});

test("scripts at blob: and data: URLs run in Claude", THOROUGH_ONLY, async () => {
  const run = await check(...view("needs-blobs.html"), "--host", "spec,claude", "--rule", "result/renders");
  expect(outcomes(run)).toEqual({ spec: "fail", claude: "pass" });
});

test("a View that only a disputed fact stops gets a warning that names it, and is judged all the same", async () => {
  const rules = ["--rule", "handshake/completes", "--rule", "result/renders"];
  const run = await check(...view("wants-all-styles.html"), "--host", "chatgpt", ...rules);
  expect(run.report.results).toMatchObject([
    { rule: "handshake/completes", outcome: "fail", level: "warning", disputed: ["styleVariables"] },
    { rule: "result/renders", outcome: "pass" },
  ]);
  expect(run.code).toBe(0);
  expect((await viewlab("hosts", "chatgpt")).stdout).toContain('(disputed: it may be "all"; MCPJam');
});

test("each host tells a View what it grants, and starts it in its own way", async ({ server }, testInfo) => {
  const ui = { preferredDisplayMode: "fullscreen", permissions: { camera: {} } };
  const folder = testInfo.outputPath("results");
  const run = await check(
    ...["--host", "spec,chatgpt,copilot", "--rule", "result/renders", "--rule", "size/reported"],
    ...["--save-run", "--output-dir", folder, ...stdio(server({ content: { _meta: { ui } } }))],
  );
  const { traces } = JSON.parse(readFileSync(`${folder}/check.run.json`, "utf8")).tools[0].calls[0];
  const [spec, inline, chatgpt, copilot] = Object.values(traces).map(({ events }) => ({
    ...events.find(({ message }) => message?.result?.hostContext).message.result,
    frameHeight: events.find(({ label }) => label === "final").picture.frameHeight,
  }));

  expect(spec).toMatchObject({
    hostCapabilities: { sandbox: { permissions: { camera: {} } } },
    hostContext: {
      displayMode: "fullscreen",
      toolInfo: {},
      containerDimensions: { width: 720, height: 800 },
    },
    frameHeight: 800,
  });
  expect(inline.hostContext.displayMode).toBe("inline");
  expect(run.report.results[1]).toMatchObject({ rule: "size/reported", host: "spec", outcome: "pass" });
  expect(chatgpt.hostContext.containerDimensions).toEqual({ maxWidth: 768, height: 695 });
  expect(copilot.hostCapabilities.sandbox.permissions).toEqual({});
  for (const field of ["toolInfo", "availableDisplayModes"])
    expect(copilot.hostContext).not.toHaveProperty(field);
});
