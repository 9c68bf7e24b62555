// Checking an app that has no backend, and seeing it with no browser.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { check, SOUND_VIEW, SPECIMEN_DATA, SPECIMENS, stdio, test, viewlab } from "./support/viewlab";
import { onResult, SOUND_HTML, soundWith, viewsServer } from "./support/views-server";

const RENDERS = ["--rule", "result/renders", "--no-traces"];

test("a tool that fails is said to, and its View is judged on an invented result", async ({ server }) => {
  const outputSchema = { type: "object", properties: { title: { type: "string" } } };
  const target = stdio(
    server({
      tool: { outputSchema },
      result: { isError: true, content: [{ type: "text", text: "No key" }] },
    }),
  );
  const { code, stdout, stderr } = await viewlab("check", ...RENDERS, ...target);
  expect(stdout).toMatch(
    /^show-list.*\n\s+The tool answered with the error "No key".*invented.*\n+\s+✓ result.renders/,
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining("--result")]);
});

/** Shows nothing until its own call has been answered. */
const FETCHES = soundWith(`
  document.body.hidden = true;
  addEventListener("message", ({ data }) => data.id === "own" && (document.body.hidden = data.result?.content[0].text !== "Rows"));
  ${onResult('post({ id: "own", method: "tools/call", params: { name: "readRows", arguments: { page: 1 } } });')}`);

test("saved cases and answers take the backend's place", async ({ listen, write }, testInfo) => {
  let isUp = true;
  const backend = (text) => () => (isUp ? text : Promise.reject(new Error("Down")));
  const url = await listen(viewsServer({ view: FETCHES }, backend("Done"), { readRows: backend("Rows") }));
  const checkWith = (target, ...more) =>
    check(
      ...RENDERS,
      "--config",
      write("viewlab.config.json", JSON.stringify({ targets: { app: { url, ...target } } })),
      ...more,
    );

  const saving = await checkWith({}, "--save-cases");
  expect([saving.code, saving.stderr]).toEqual([0, expect.stringContaining('cases: ["viewlab-cases/app"]')]);
  expect(readdirSync(testInfo.outputPath("viewlab-cases/app"))).toEqual(["view.json"]);
  isUp = false;
  expect((await checkWith({ cases: ["viewlab-cases/app"] })).code).toBe(0);

  const rows = (page) => [{ args: { page }, result: { content: [{ type: "text", text: "Rows" }] } }];
  const cases = [{ result: { content: [] } }];
  expect((await checkWith({ cases, answers: { readRows: rows(1) } })).code).toBe(0);
  expect((await checkWith({ cases, answers: { readRows: rows(2) } })).code).toBe(1);
});

test("one tool is mounted for each View, unless all are asked for", async ({ listen }) => {
  const url = await listen(viewsServer({ first: SOUND_HTML, second: { sharedWith: "first" } }));
  const verdictsOf = ({ report }) => report.results.map(({ tool, rule }) => `${tool} ${rule}`);
  const usual = await check(...RENDERS, "--rule", "server/resource", url);
  expect(verdictsOf(usual)).toEqual([
    "first server/resource",
    "first result/renders",
    "second server/resource",
  ]);
  expect([usual.code, usual.report.unmounted]).toEqual([0, [{ tool: "second", shownBy: "first" }]]);
  expect(verdictsOf(await check(...RENDERS, "--all-tools", url))).toEqual([
    "first result/renders",
    "second result/renders",
  ]);
});

test("screenshot gives a PNG of the View, and trace its messages as text", async ({ page }, testInfo) => {
  const output = testInfo.outputPath("view.png");
  const shot = await viewlab(
    "screenshot",
    SOUND_VIEW,
    ...SPECIMEN_DATA,
    "--output",
    output,
    "--theme",
    "dark",
    "--width",
    "333",
    "--state",
    "streaming",
  );
  expect(shot.code).toBe(0);
  const look = async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const reds = context
      .getImageData(0, 0, image.width, image.height)
      .data.filter((_value, at) => at % 4 === 0);
    return { width: image.width, darkGround: reds[0] < 50, lightText: reds.some((red) => red > 200) };
  };
  expect(await page.evaluate(look, [...readFileSync(output)])).toEqual({
    width: 333,
    darkGround: true,
    lightText: true,
  });

  const broken = `${SPECIMENS}/broken/runtime/no-errors.click.html`;
  const { report } = await check(
    broken,
    ...SPECIMEN_DATA,
    "--rule",
    "runtime/no-errors",
    "--output-dir",
    testInfo.outputPath(),
  );
  const { stdout } = await viewlab("trace", report.results[0].findings[0].traceFile);
  expect(stdout).toMatch(
    /view → host {2}ui.initialize[^]*shows \(shown.*action {2}click "Sort"\n.*uncaught error.*\n +! error runtime.no-errors/s,
  );
});
