import { expect } from "@playwright/test";
import { check, SPECIMEN_DATA, SPECIMENS, stdio, test, viewlab } from "./support/viewlab";

const broken = (name) => [`${SPECIMENS}/broken/${name}`, ...SPECIMEN_DATA];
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
    /spec +claude +chatgpt +vscode +goose +cursor +copilot +phone\n +sandbox\/csp +✗ +✓ +✗ +✗/,
  );
  expect(stdout).toContain(
    "error in spec, chatgpt, vscode, goose, cursor, copilot, phone\n      It needs a blob: URL (worker-src)",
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
  expect(run.said("sandbox/csp")).toContain("repeat it on the content item");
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
