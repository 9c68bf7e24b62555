// Exit 0 means that the app works, and a View that stays blank gets one finding that names the cause.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { judgeSavedRun } from "../dist/library.js";
import { check, stdio, test, viewlab } from "./support/viewlab";
import {
  expectVerdicts,
  onNotification,
  onResult,
  SOUND_HTML,
  soundWith,
  viewsServer,
} from "./support/views-server";

const SCRIPT = { "content-type": "text/javascript" };
const SHARED = { "access-control-allow-origin": "*" };
const FILES = {
  "/private.js": [SCRIPT, ""],
  "/page.js": [{ "content-type": "text/html", ...SHARED }, "<!doctype html>"],
  "/imports.js": [{ ...SCRIPT, ...SHARED }, 'import "./chunk.js";'],
  "/page.css": [{ "content-type": "text/html" }, "<!doctype html><html><body>"],
};
const serveFiles = ({ url }, response) =>
  FILES[url] ? response.writeHead(200, FILES[url][0]).end(FILES[url][1]) : response.writeHead(404).end();
const adds = (html) => `document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(html)});`;

/** For each tool, its errors that follow from no other. */
function rootsByTool({ results }) {
  const roots = {};
  for (const { tool, rule, outcome, level, causedBy, findings } of results) {
    roots[tool] ??= [];
    if (level === "error" && !causedBy && ["fail", "unknown"].includes(outcome))
      roots[tool].push(`${rule} ${outcome}: ${findings[0].message}`);
  }
  return roots;
}

test("a script or style sheet that never loads holds no mount up", async ({ listen }) => {
  const NEVER_LOADED = `<script src="https://cdn.invalid/a.js"></script><link rel="stylesheet" href="https://cdn.invalid/a.css">
    <script nomodule src="data:,"></script><script type="text/babel" src="data:,"></script>`;
  const addsLater = onResult(
    'document.body.append(Object.assign(document.createElement("script"), { noModule: true, src: "data:," }));',
  );
  const folder = test.info().outputPath("results");
  const server = await listen(viewsServer({ view: soundWith(addsLater) + NEVER_LOADED }));
  await check("--rule", "handshake/completes", "--save-run", "--output-dir", folder, server);
  const { traces } = JSON.parse(readFileSync(`${folder}/check.run.json`, "utf8")).tools[0].calls[0];
  // The probe gives up on a load after ten seconds, so a mount that waited for one cannot end sooner.
  expect(Object.values(traces).map(({ events }) => events.at(-1).atMs < 10_000)).toEqual([true]);
});

test("a View that stays blank gets one finding, which names the cause", async ({ listen }) => {
  const origin = await listen(serveFiles);
  const module = (path) => `<script type="module" src="${origin}${path}"></script>`;
  const emptied = "document.body.replaceChildren();";
  const causes = {
    missing: [module("/gone.js"), /^sandbox.assets fail: .*gone.js .*HTTP 404/],
    private: [module("/private.js"), /^sandbox.assets fail: .*no CORS header/],
    page: [module("/page.js"), /^sandbox.assets fail: .*MIME type, "text.html"/],
    imported: [module("/imports.js"), /^sandbox.assets fail: .*chunk.js .*HTTP 404/],
    importedInline: [
      `<script type="module">import "${origin}/lib.js"</script>`,
      /^sandbox.assets fail: .*lib.js/,
    ],
    onDemand: [`<script>import("${origin}/app.js")</script>`, /^sandbox.assets fail: .*app.js .*HTTP 404/],
    styles: [
      `<link rel="stylesheet" href="${origin}/page.css">${SOUND_HTML}`,
      /^sandbox.assets fail: The style sheet .*MIME type, "text.html"/,
    ],
    undeclared: [
      '<script src="https://cdn.invalid/a.js"></script>',
      /^sandbox.csp fail: .*Add "https:..cdn.invalid"/,
    ],
    unbundled: [
      '<script type="module">import "react"</script>',
      /^runtime.no-errors fail: .*bundler's output/,
    ],
    cutShort: ['<script>const tag = "</script>";</script>', /^runtime.no-errors fail: .*<\/script> inside/],
    crashes: [soundWith(onResult(`${emptied} null.rows;`)), /^runtime.no-errors fail: .*reading 'rows'/],
    caught: [
      soundWith(onResult(`${emptied} try { null.rows } catch (error) { console.error(error) }`)),
      /^result.renders fail: .*logs an error.*reading 'rows'/,
    ],
    hidden: [
      `${SOUND_HTML}<style>body { opacity: 0 }</style>`,
      /^result.renders fail: .*<body> has opacity: 0/,
    ],
    white: [
      `${SOUND_HTML}<style>* { color: #fff !important }</style>`,
      /^result.renders fail: .*colour of its background/,
    ],
  };
  const views = Object.entries(causes).map(([name, [html]]) => [
    name,
    // A View that declares an origin is given real time to import from it.
    html.includes(origin) ? { html, csp: { resourceDomains: [origin] } } : html,
  ]);
  const rules = "sandbox/csp,sandbox/assets,handshake/completes,runtime/no-errors,result/renders";
  const { report, code } = await check(
    "--rule",
    rules,
    "--no-traces",
    await listen(viewsServer(Object.fromEntries(views))),
  );
  expect(rootsByTool(report)).toEqual(
    Object.fromEntries(
      Object.entries(causes).map(([name, [, finding]]) => [name, [expect.stringMatching(finding)]]),
    ),
  );
  expect(code).toBe(1);
});

test("an error counts in all ordinary use, but not behind a refusal", async ({ listen }) => {
  const button = (label, script) => adds(`<button onclick="${script}">${label}</button>`);
  const save = "post({ id: 5, method: 'tools/call', params: { name: 'save' } })";
  const throwsOnRefusal = 'addEventListener("message", ({ data }) => data.id === 5 && data.result.content);';
  await expectVerdicts(listen, "runtime/no-errors", {
    theme: [
      onNotification("host-context", "if (data.params.theme) null.paint();"),
      /^fail: .*"theme":"dark"/,
    ],
    remount: ["if (localStorage.seen) null.x; localStorage.seen = 1;", /^fail: .*mounted again/],
    behindRefusal: [
      button("Save", save) + button("Sort", "null.sort()") + throwsOnRefusal,
      /^fail: The View throws when the user clicks "Sort": [^]*'sort'\)[^:]*(:\d+)?\. Fix the error[^:]*$/,
    ],
    needsUser: [button("Big", "document.body.requestFullscreen()"), /^pass$/],
  });
});

test("a font that the policy blocks counts if some text is set in it", async ({ listen }) => {
  const face = "@font-face { font-family: Brand; src: url(https://cdn.invalid/brand.woff2) }";
  await expectVerdicts(listen, "sandbox/csp", {
    used: [adds(`<style>${face} p { font-family: Brand }</style>`), /^fail: .*brand.woff2/],
    unused: [adds(`<style>${face}</style>`), /^pass$/],
    image: [adds('<img src="https://cdn.invalid/a.png">'), /^fail: .*a.png/],
  });
});

test("a tool that fails was never seen to work, and the last lines say what would settle it", async ({
  server,
}) => {
  const target = stdio(
    server({ result: { isError: true, content: [{ type: "text", text: "No backend" }] } }),
  );
  const { code, stdout, stderr } = await viewlab(
    "check",
    "--rule",
    "result/renders",
    "--reporter",
    "junit",
    ...target,
  );
  expect(stderr).toMatch(/could not tell whether the app works[^]*"No backend".*--result\.\n$/);
  expect([code, stdout]).toEqual([
    2,
    expect.stringContaining('<testcase name="result/renders" classname="show-list (spec)"><error'),
  ]);
});

test("a failure in the baseline covers what it leaves unknown", async ({ write }) => {
  const view = write("view.html", "<script>null.start()</script>");
  const baseline = ["--no-traces", "--baseline", test.info().outputPath("baseline.json")];
  const { code, rulesThat } = await check(view, ...baseline, "--update-baseline");
  expect([code, rulesThat("unknown")]).toEqual([0, expect.arrayContaining(["result/renders"])]);
  expect((await check(view, ...baseline, "--rule", "result/renders")).code).toBe(2);
});

test("a saved run gives the same Report in Node, and scenarios give the same in another order", async ({
  server,
}) => {
  const folder = test.info().outputPath("results");
  const target = ["--allow-calls", ...stdio(server({ view: "saves.html" }))];
  await viewlab(
    "check",
    "--save-run",
    "--no-traces",
    "--output-dir",
    folder,
    "--reporter",
    `json=${folder}/report.json`,
    ...target,
  );
  const [report, run] = ["report.json", "check.run.json"].map((name) =>
    JSON.parse(readFileSync(`${folder}/${name}`, "utf8")),
  );
  expect(report.traces.length).toBeGreaterThan(0);
  expect(JSON.parse(JSON.stringify(await judgeSavedRun(run)))).toEqual(report);

  // By themselves these play their scenarios first, where the suite plays them last.
  const verdicts = ({ results }) =>
    results
      .filter(({ rule }) => /^(teardown|partials)/.test(rule))
      .map(({ rule, outcome, findings }) => [rule, outcome, findings.map(({ message }) => message)]);
  expect(verdicts((await check("--no-traces", "--rule", "partials,teardown", ...target)).report)).toEqual(
    verdicts(report),
  );
});
