// A short run in each of the other browsers. docs/testing.md says how to run the specimens in them.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { descendantsOf, isRunning } from "./support/processes";
import { THOROUGH_ONLY } from "./support/thorough";
import { check, finished, start, test } from "./support/viewlab";
import { onResult, SOUND_HTML, soundWith, verdictsByTool, viewsServer } from "./support/views-server";

const RULE = "runtime/no-errors";
const THROWS = soundWith(onResult("\n\nnull.title;"));
const THROWING_LINE = THROWS.split("\n").findIndex((line) => line.includes("null.title")) + 1;

for (const [browser, title] of [
  ["firefox", "Firefox"],
  ["webkit", "WebKit"],
]) {
  test(`${title} finds a hang and an error's line, keeps to the gate and --offline, and is named`, async ({
    listen,
  }) => {
    const requests = [];
    const backend = await listen(({ method, url }, response) => {
      requests.push(`${method} ${url}`);
      response.setHeader("access-control-allow-origin", "*").end();
    });
    const reached = [];
    const undeclared = await listen(({ url }, response) => response.end(String(reached.push(url))));
    const asks = `fetch("${backend}/read"); fetch("${backend}/write", { method: "POST" }).catch(() => {});
      fetch("${undeclared}/fetch").catch(() => {}); new Image().src = "${undeclared}/image";
      document.body.append(Object.assign(document.createElement("iframe"), { src: "${undeclared}/frame" }));`;
    const remote = "https://cdn.invalid";
    const views = {
      hangs: soundWith(onResult("for (;;);")),
      throws: THROWS,
      asks: { html: soundWith(onResult(asks)), csp: { connectDomains: [backend] } },
      remote: {
        html: `${SOUND_HTML}<script src="${remote}/app.js"></script>`,
        csp: { resourceDomains: [remote] },
      },
      webgl: soundWith(onResult('document.createElement("canvas").getContext("webgl").flush();')),
      sound: SOUND_HTML,
    };
    const [folder, list] = ["results", "list.txt"].map((name) => test.info().outputPath(name));
    const { report, code } = await check(
      ...[
        "--browser",
        browser,
        "--offline",
        "--rule",
        RULE,
        "--output-dir",
        folder,
        "--reporter",
        `list=${list}`,
      ],
      await listen(viewsServer(views)),
    );

    expect(verdictsByTool(report, RULE)).toEqual({
      hangs: expect.stringMatching(/^unknown: The View hangs/),
      throws: expect.stringMatching(new RegExp(`^fail: .*TypeError.* at throws:${THROWING_LINE}\\b`)),
      asks: expect.stringMatching(/^unknown: "POST .*" may have side effects/),
      remote: expect.stringMatching(/^unknown: .*--offline/),
      webgl: expect.stringMatching(/^pass$|^unknown: The View needs WebGL/),
      sound: "pass",
    });
    expect([code, [...new Set(requests)], reached]).toEqual([1, ["GET /read"], []]);
    expect(report.results.map((result) => result.browser)).toEqual(Array(6).fill(browser));
    expect(readFileSync(list, "utf8")).toMatch(
      new RegExp(`error in ${title}\\n[^]*\\.${browser}\\.trace\\.json`),
    );
  });

  test(
    `${title} does not outlive a command that is killed`,
    browser === "firefox" ? THOROUGH_ONLY : {},
    async ({ listen }) => {
      test.skip(process.platform !== "linux", "It reads /proc.");
      let started = [];
      function killCommand() {
        started = descendantsOf(child.pid);
        child.kill("SIGKILL");
      }
      const server = await listen(viewsServer({ view: SOUND_HTML }, killCommand));
      const child = start(
        "check",
        "--browser",
        browser,
        "--offline",
        "--rule",
        "server/output-schema",
        server,
      );
      await finished(child);
      expect(started.length).toBeGreaterThan(2);
      await expect.poll(() => started.filter(isRunning)).toEqual([]);
    },
  );
}
