import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { finished, SPECIMENS, test as base } from "./viewlab";

export const specimen = (path) => resolve(SPECIMENS, path);
export const SPECIMEN_CASE = { args: specimen("arguments.json"), result: specimen("result.json") };

/** Helpers for a user's project folder. `write` saves content that is not a string as JSON. */
export function projectIn(folder) {
  const path = (name) => resolve(folder, name);
  const run = (args, env) =>
    finished(
      spawn(process.execPath, [resolve("dist/viewlab.js"), ...args], {
        cwd: folder,
        env: { ...process.env, ...env },
        timeout: base.info().timeout,
      }),
    );
  return {
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(path(name)), { recursive: true });
        writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify(content));
      }
    },
    /** Runs `viewlab` with `line`, split at spaces, as its arguments. */
    viewlab: (line, env) => run(line.split(" "), env),
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  project: ({}, use, testInfo) => use(projectIn(testInfo.outputPath())),
});
