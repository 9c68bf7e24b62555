// The fixture as Playwright's runner sees it: whole runs of the project in conformance/project.
import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@playwright/test";
import { stillIn, test } from "./support/playground";
import { THOROUGH } from "./support/thorough";
import { finished } from "./support/viewlab";

const testsOf = ({ specs = [], suites = [] }) => [
  ...specs.flatMap(({ title, tests }) => tests.map((each) => ({ ...each, title }))),
  ...suites.flatMap(testsOf),
];
const outcomesOf = (report) =>
  Object.fromEntries(
    testsOf(report).map(({ projectName, title, status }) => [`${projectName}: ${title}`, status]),
  );

test("a run reports each rule, and two shards merge to the same", async ({
  server,
  served,
  page,
}, testInfo) => {
  test.slow();
  const path = (name) => testInfo.outputPath(name);
  const result = { content: [], structuredContent: { items: 3 } };
  server({ view: "../broken/partials/no-errors.html", log: path("calls.log"), result });
  function playwright(args, env = {}) {
    const options = {
      env: { ...process.env, SCRATCH: testInfo.outputDir, ...env },
      timeout: testInfo.timeout,
    };
    return finished(spawn(process.execPath, ["node_modules/@playwright/test/cli.js", ...args], options));
  }
  const run = (name, ...args) =>
    playwright(["test", "-c", "conformance/project", "--output", path(name), ...args], {
      PLAYWRIGHT_BLOB_OUTPUT_FILE: path(`blobs/${name}.zip`),
    });

  const whole = JSON.parse(
    (await run("whole", "list.test.ts", "--reporter=json", "--update-snapshots")).stdout,
  );
  const named = (title) => testsOf(whole).find((each) => each.title === title);
  expect(outcomesOf(whole)).toEqual({
    "light: server/resource": "expected",
    "light: server/metadata": "expected",
    "light: server/domain": "skipped",
    "light: server/text-fallback": "expected",
    "light: server/result-size": "expected",
    "light: server/links-resolve": "skipped",
    "light: server/output-schema": "skipped",
    "light: partials/no-errors": "unexpected",
    "light: result/renders": "expected",
    "light: looks the same": "expected",
    "light: throws at first": "flaky",
    "dark phone: looks the same": "expected",
  });

  await test.step("the rules share one check, and retries another", () => {
    expect(readFileSync(path("calls.log"), "utf8").match(/^show-list/gm)).toHaveLength(2);
    expect(named("server/text-fallback").annotations.map(({ type }) => type)).toContain("warning");
  });

  await test.step("each project has its own host and theme", () => {
    const widthOf = (project) => readFileSync(path(`${project}-oslo.png`)).readUInt32BE(16);
    expect([widthOf("light"), widthOf("dark-phone")]).toEqual([720, 360]);
  });

  await test.step("a failure says what happened, and carries its Trace", () => {
    for (const [title, said] of [
      [
        "throws at first",
        String.raw`Uncaught in the View, at counts.html:15: RangeError: Tripped \u001b[2J up`,
      ],
      ["partials/no-errors", 'It throws on {"items":[{}]}'],
    ]) {
      const [{ errors, attachments }] = named(title).results;
      const message = stripVTControlCharacters(errors[0].message);
      expect(message).toContain(said);
      const attached = attachments.find(({ name }) => name === "viewlab-trace").path;
      expect(attached).toContain(/viewlab open (.*)/.exec(message)[1]);
      const { events, findings } = JSON.parse(readFileSync(attached, "utf8"));
      expect(events[findings[0].event].kind).toBe("error");
    }
    expect(named("looks the same").results[0].attachments.map(({ name }) => name)).not.toContain(
      "viewlab-trace",
    );
  });

  await test.step("the command opens that Trace", async () => {
    const [{ attachments }] = named("throws at first").results;
    await page.goto(await served(attachments.find(({ name }) => name === "viewlab-trace").path));
    await expect(page.getByText("Uncaught in the View, at counts.html:15").first()).toBeVisible();
    await expect(stillIn(page).getByText("Trip")).toBeVisible();
  });

  if (!THOROUGH) return;
  rmSync(path("calls.log"));
  const shards = await Promise.all(
    [1, 2].map((shard) => run(`shard-${shard}`, `--shard=${shard}/2`, "--reporter=blob")),
  );
  const merged = JSON.parse((await playwright(["merge-reports", "--reporter=json", path("blobs")])).stdout);
  expect(shards.map(({ code }) => code)).toEqual([1, 0]);
  expect(outcomesOf(merged)).toEqual(outcomesOf(whole));
  expect(readFileSync(path("calls.log"), "utf8").match(/^show-list/gm)).toHaveLength(2);
});
