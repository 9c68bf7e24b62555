import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { projectIn, specimen, SPECIMEN_CASE, test } from "./support/project";

const SERVER = [process.execPath, resolve("conformance/servers/stdio.js"), "server.json"];
const outcomesOf = ({ stdout }) =>
  JSON.parse(stdout).results.map(({ target, rule, outcome }) => `${target} ${rule} ${outcome}`);

test("each target and case is checked, and one that is lost does not stop the rest", async ({ project }) => {
  const picky = readFileSync(specimen("sound/complete.html"), "utf8").replace(
    "const rows",
    'if (fields.title === "Odd") null.x; const rows',
  );
  const cases = [{ args: { title: "Even" } }, { name: "the odd one", args: { title: "Odd" } }];
  project.write({
    "view.html": picky,
    "app/server.json": { view: project.path("view.html"), log: "calls.log", tool: { annotations: {} } },
    "app/.vscode/mcp.json": {
      servers: { lists: { command: SERVER[0], args: [SERVER[1], "${workspaceFolder}/server.json"] } },
    },
    "app/viewlab.config.json": {
      targets: {
        lost: { command: ["no-such-program"] },
        lists: { server: "lists", cases, allowCalls: ["show-list"] },
      },
      rules: { runtime: "warning" },
    },
  });
  const { stdout, code } = await project.viewlab(
    "check --config app/viewlab.config.json --rule runtime/no-errors --reporter json",
  );
  expect(JSON.parse(stdout)).toMatchObject({
    aborted: 'lost: The server could not be started: there is no command "no-such-program".',
    results: [
      {
        target: "lists",
        level: "warning",
        outcome: "fail",
        findings: [{ case: "the odd one", traceFile: expect.stringMatching(/^app\/viewlab-results\//) }],
      },
    ],
    unconsented: [],
  });
  expect(project.read("app/calls.log").match(/^show-list.*/gm)).toEqual([
    'show-list {"title":"Even"}',
    'show-list {"title":"Odd"}',
  ]);
  expect(code).toBe(2);
});

test("a baseline excuses a failure until it is fixed", async ({ project }) => {
  const view = (path) => ({ "view.html": readFileSync(specimen(path), "utf8") });
  const check = (more = "") => project.viewlab(`check --rule partials/no-errors${more}`);
  project.write({
    ...view("broken/partials/no-errors.html"),
    "viewlab.config.json": { targets: { app: { html: "view.html", cases: [SPECIMEN_CASE] } } },
  });
  expect((await check(" --update-baseline")).code).toBe(0);
  expect(await check()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("~ partials/no-errors  known error"),
  });

  project.write(view("sound/complete.html"));
  expect(await check()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The baseline lists partials/no-errors for app › view"),
  });

  const before = project.read("viewlab.baseline.json");
  expect(
    (await project.viewlab("check --update-baseline", { VIEWLAB_BROWSER: "no-such-browser" })).code,
  ).toBe(2);
  expect(project.read("viewlab.baseline.json")).toBe(before);
});

test("an ignored selector is left out of pictures", async ({ project }) => {
  const check = (selector) => {
    const app = { html: specimen("broken/partials/converges.html"), cases: [SPECIMEN_CASE] };
    project.write({ "viewlab.config.json": { targets: { app }, ignore: [selector] } });
    return project.viewlab("check --rule partials/converges --reporter json");
  };
  expect(outcomesOf(await check("h6, body > p"))).toEqual(["app partials/converges pass"]);
  expect(await check("p[")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is not a CSS selector"),
  });
});

test.describe("request handlers", () => {
  function mocked(project, api, { connectDomains = [api], handlers }) {
    project.write({
      "server.json": {
        view: specimen("views/fetches.html"),
        content: { _meta: { ui: { csp: { connectDomains } } } },
      },
      "viewlab.config.ts": `import { http, HttpResponse, passthrough } from "msw";
        const api: string = "${api}";
        const echo = async ({ request }) => {
          const body = await request.text();
          console.log("handled", request.headers.get("content-type"), body);
          return HttpResponse.text("saved " + body);
        };
        export default {
          targets: { app: { command: ${JSON.stringify(SERVER)}, cases: [{ args: { api } }] } },
          offline: true,
          handlers: [${handlers}],
        };`,
    });
    return project.viewlab("check --rule sandbox/csp,result/renders,teardown/remount --reporter json");
  }
  const BOTH = 'http.get(api + "/read", () => HttpResponse.text("Hello")), http.post(api + "/write", echo)';

  test("answer the View offline, once each and without consent", async ({ project }) => {
    const run = await mocked(project, "https://api.example.test", { handlers: BOTH });
    expect(outcomesOf(run)).toEqual([
      "app sandbox/csp pass",
      "app result/renders pass",
      "app teardown/remount pass",
    ]);
    expect(run.stderr.match(/^handled text\/plain.* by fetch$/gm)).toHaveLength(1);
    expect(run.stderr.match(/^handled.* by XHR$/gm)).toHaveLength(1);
    expect(run.code).toBe(0);
  });

  test("do not hide an undeclared origin", async ({ project }) => {
    const run = await mocked(project, "https://api.example.test", { connectDomains: [], handlers: BOTH });
    expect(outcomesOf(run)).toContain("app sandbox/csp fail");
    expect(run.stderr).not.toContain("handled");
  });

  test("leave the need for consent on what they pass through", async ({ project, listen }) => {
    const methods = new Set();
    const api = await listen((request, response) => {
      methods.add(request.method);
      response.writeHead(200, { "access-control-allow-origin": "*" }).end("Real");
    });
    const { stdout } = await mocked(project, api, {
      handlers: 'http.post(api + "/write", () => passthrough())',
    });
    expect(JSON.parse(stdout).unconsented).toEqual([`POST ${api}`]);
    expect([...methods]).toEqual(["GET"]);
  });

  test("abort the run if one throws", async ({ project }) => {
    const { stdout, code } = await mocked(project, "https://api.example.test", {
      handlers: 'http.all("*", () => null.x)',
    });
    expect(JSON.parse(stdout)).toMatchObject({
      results: [],
      aborted: expect.stringContaining("The handler for GET https://api.example.test/read failed"),
    });
    expect(code).toBe(2);
  });
});

test("init fits the workflow to a workspace, and overwrites nothing", async ({ project }) => {
  project.write({
    ".git/HEAD": "",
    "pnpm-lock.yaml": "",
    "apps/lists/package.json": { bin: { lists: "dist/main.js" }, scripts: { build: "tsc" } },
  });
  const member = projectIn(project.path("apps/lists"));
  expect((await member.viewlab("init")).stderr).toMatch(/is a guess[^]*add mcp-viewlab to devDependencies/);
  expect(member.read("viewlab.config.ts")).toContain('command: ["node", "dist/main.js"],');
  const workflow = project.read(".github/workflows/viewlab.yml");
  expect(workflow).toContain(
    '--frozen-lockfile\n      - run: pnpm run build\n        working-directory: "apps/lists"\n',
  );
  expect(workflow).toContain('path: "apps/lists/viewlab-results"');

  member.write({ "viewlab.config.ts": "Mine" });
  expect((await member.viewlab("init view.html")).stdout).toMatch(/^Kept viewlab.config.ts.*\nKept /);
  expect(member.read("viewlab.config.ts")).toBe("Mine");

  project.write({ "apps/maps/package.json": {} });
  await projectIn(project.path("apps/maps")).viewlab("init http://localhost:1/mcp --header X-Region:eu");
  expect(project.read("apps/maps/viewlab.config.ts")).toContain('headers: { "x-region": "eu" },');
  expect(project.read(".github/workflows/viewlab-apps-maps.yml")).toContain('"apps/maps/viewlab-results"');
});
