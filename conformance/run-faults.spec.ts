// A server or a browser that fails in the middle of a run.
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { expect } from "@playwright/test";
import { commandOf, descendantsOf, isRunning } from "./support/processes";
import { check, finished, start, test } from "./support/viewlab";
import { SOUND_HTML, verdictsByTool, viewsServer } from "./support/views-server";

const RULE = "result/renders";
const TWO_VIEWS = { first: SOUND_HTML, second: SOUND_HTML };
const faulty = (path, fault) => ["--", process.execPath, "conformance/servers/faulty.js", path, fault];
const never = new Promise(() => {});

test("noise on stdout is quoted, and costs no verdict", async ({ server }) => {
  const { rulesThat, stderr, code } = await check("--rule", RULE, ...faulty(server({}), "noise"));
  expect(stderr).toMatch(/for JSON-RPC alone, the server printed:[^]*\| Debugging\n {2}\| { called: true }/);
  expect([rulesThat("pass"), code]).toEqual([[RULE], 0]);
});

test("a server's message without end is refused, on stdio and over HTTP", async ({ server, listen }) => {
  const endless = await listen((_request, response) => {
    response.setHeader("content-type", "application/json");
    pipeline(Readable.from(Array(200).fill(" ".repeat(2 ** 20))), response).catch(() => {});
  });
  for (const target of [faulty(server({}), "endless-line"), [endless]]) {
    const { report, code } = await check("--rule", RULE, ...target);
    expect(report.aborted).toContain("The limit for a server's message is 64 MB.");
    expect(code).toBe(2);
  }
});

test("an HTTP server that dies in a call leaves the verdicts so far", async ({ listen }) => {
  let latest;
  const handle = viewsServer(TWO_VIEWS, (name) => (name === "second" ? (latest.destroy(), never) : "Done"));
  const origin = await listen((request, response) => handle(request, (latest = response)));
  const { report, code } = await check("--rule", RULE, origin);
  expect(report.aborted).toContain(`The server at ${origin}`);
  expect([verdictsByTool(report, RULE), code]).toEqual([{ first: "pass" }, 2]);
});

test("a browser that is killed leaves the verdicts so far, and no process", async ({ listen }) => {
  test.skip(process.platform !== "linux", "It reads /proc.");
  let started;
  function killBrowser() {
    started = descendantsOf(child.pid);
    // A script that starts the browser has the same flags.
    const launched = started.filter((pid) => /--remote-debugging-pipe/.test(commandOf(pid)));
    process.kill(
      launched.findLast((pid) => !commandOf(pid).includes("--type=")),
      "SIGKILL",
    );
    return never;
  }
  const origin = await listen(viewsServer(TWO_VIEWS, (name) => (name === "second" ? killBrowser() : "Done")));
  const child = start("check", "--reporter", "json", "--rule", RULE, origin);

  const { stdout, stderr, code } = await finished(child);
  expect(stderr).toContain("The browser closed");
  expect([verdictsByTool(JSON.parse(stdout), RULE), code]).toEqual([{ first: "pass" }, 2]);
  await expect.poll(() => started.filter(isRunning)).toEqual([]);
});
