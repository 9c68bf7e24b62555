import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { test as base } from "@playwright/test";
import { THOROUGH } from "./thorough";

export const SPECIMENS = "conformance/specimens";
export const SOUND_VIEW = `${SPECIMENS}/sound/complete.html`;
export const SPECIMEN_DATA = [
  "--args",
  `@${SPECIMENS}/arguments.json`,
  "--result",
  `@${SPECIMENS}/result.json`,
];

/** The browser in which `check` runs Views, unless a spec names one. */
export const BROWSER = process.env.VIEWLAB_SPEC_BROWSER ?? "chromium";
/** The specs keep all cores busy by themselves, so further workers would only cost time. A spec can override this. */
const WORKERS = THOROUGH ? [] : ["--workers", "1"];

export function start(...args) {
  return spawn(process.execPath, ["dist/viewlab.js", ...args], { timeout: test.info().timeout });
}

/** Writes fail after the first kilobyte or so, as on a disk that fills up. */
export function startWithTinyFiles(...args) {
  const command = ['ulimit -f 2; exec "$@"', "sh", process.execPath, "dist/viewlab.js", ...args];
  return spawn("sh", ["-c", ...command], { timeout: test.info().timeout });
}

export async function finished(child) {
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, code };
}

export function viewlab(...args) {
  return finished(start(...args));
}

/** Runs `viewlab check`, and gives the report with shortcuts into it. */
export async function check(...args) {
  const run = await viewlab("check", "--reporter", "json", "--browser", BROWSER, ...WORKERS, ...args);
  const report = JSON.parse(run.stdout);
  return {
    ...run,
    report,
    rulesThat: (outcome) =>
      report.results.filter((result) => result.outcome === outcome).map(({ rule }) => rule),
    /** The rules that fail by themselves, and not as a consequence. */
    causes: () =>
      report.results
        .filter(({ outcome, causedBy }) => outcome === "fail" && !causedBy)
        .map(({ rule }) => rule),
    said: (id) =>
      report.results
        .flatMap(({ rule, findings }) => (rule === id ? findings : []))
        .map(({ message }) => message)
        .join("\n"),
  };
}

export function stdio(specimenPath, flavour = "v2") {
  return ["--", process.execPath, "conformance/servers/stdio.js", specimenPath, flavour];
}

export const test = base.extend({
  /** Writes a scratch file and gives its path. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  write: async ({}, use, testInfo) =>
    use((name, content) => {
      writeFileSync(testInfo.outputPath(name), content);
      return testInfo.outputPath(name);
    }),

  /** Describes a server, with one of the Views in specimens/views. */
  server: ({ write }, use) =>
    use(({ view, ...spec }) =>
      write("server.json", JSON.stringify({ ...spec, view: view && resolve(SPECIMENS, "views", view) })),
    ),

  /** Serves a handler on loopback until the test ends, and gives its origin. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  listen: async ({}, use) => {
    const servers = [];
    await use(async (handler, onUpgrade) => {
      const server = createServer(handler).listen(0, "127.0.0.1");
      if (onUpgrade) server.on("upgrade", onUpgrade);
      servers.push(server);
      await once(server, "listening");
      return `http://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
