import { existsSync, readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { specimen, SPECIMEN_CASE, test } from "./support/project";

const HOSTILE = "<img src=x onerror=alert(1)>]]>\x1b[2J\n::add-mask::x ##[error]";
const throwing = readFileSync(specimen("sound/complete.html"), "utf8").replace(
  "const rows",
  `if (fields.title) throw new Error(${JSON.stringify(HOSTILE)}); const rows`,
);
const configFor = (html) => ({ targets: { app: { html, cases: [SPECIMEN_CASE] } } });

test("one run feeds every reporter, and a View's text stays text in each", async ({ project, page }) => {
  project.write({
    "view.html": throwing,
    "viewlab.config.json": configFor("view.html"),
    "summary.md": "Earlier\n",
  });
  const { stdout, stderr, code } = await project.viewlab(
    "check --rule runtime/no-errors --reporter json,list,github,junit,html",
    {
      GITHUB_STEP_SUMMARY: project.path("summary.md"),
      GITHUB_WORKSPACE: project.path("."),
    },
  );
  expect(code).toBe(1);
  const [finding] = JSON.parse(stdout).results[0].findings;
  expect(finding.message).toContain("<img src=x onerror=alert(1)>]]>\x1b[2J");
  expect(stdout).not.toMatch(/"traces?":/);
  expect(stdout + stderr).not.toMatch(/^\s*::add-mask|##\[/m);
  expect(stdout + stderr).not.toContain("\x1b");

  const line = throwing.split("\n").findIndex((text) => text.includes("throw new Error")) + 1;
  expect(stderr).toContain(
    `::error title=runtime/no-errors (app › view)%3A error,file=view.html,line=${line}::`,
  );
  expect(stderr).toContain(`      viewlab open ${finding.traceFile}\n`);
  expect(JSON.parse(project.read(finding.traceFile)).events[finding.event].kind).toBe("error");
  expect(project.read("summary.md")).toMatch(/^Earlier\n<h2>Viewlab: Failed<.h2><p>1 error/);

  const failure = await page.evaluate(
    (xml) =>
      new DOMParser()
        .parseFromString(xml, "text/xml")
        .querySelector("testsuites:not(:has(parsererror)) failure").textContent,
    project.read("viewlab-results/junit.xml"),
  );
  expect(failure).toContain("<img src=x onerror=alert(1)>]]>\\u001b[2J");
  await page.goto(pathToFileURL(project.path("viewlab-results/report.html")).href);
  await expect(page.getByRole("article").filter({ hasText: "runtime/no-errors" })).toContainText(
    "<img src=x onerror=alert(1)>",
  );
  await expect(page.locator("img")).toHaveCount(0);
});

test("the HTML report shows both pictures and the hosts, and loads nothing", async ({ project, page }) => {
  project.write({ "viewlab.config.json": configFor(specimen("broken/partials/converges.dimmed.html")) });
  await project.viewlab(
    "check --rule partials/converges --host spec,vscode --reporter html --output report.html",
  );
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const url = pathToFileURL(project.path("report.html")).href;
  await page.goto(url);

  const marks = page.getByRole("row", { name: "partials/converges" }).getByRole("img");
  expect(await marks.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))).toEqual([
    "error",
    "inapplicable",
  ]);
  for (const [caption, opacity] of [
    ["Expected", "1"],
    ["Found", "0.8"],
  ])
    await expect(
      page.frameLocator(`iframe[title^=${caption}]`).locator("main", { hasText: "Bread" }),
    ).toHaveCSS("opacity", opacity);
  await page.getByText("An example").click();
  await expect(page.locator("details pre")).toHaveCount(2);
  expect(requested).toEqual([url]);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(
      (await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze()).violations,
    ).toEqual([]);
  }
});

test("files that cannot be written cost no result, and the user's own stay", async ({ project }) => {
  project.write({
    "view.html": throwing,
    "viewlab.config.json": configFor("view.html"),
    taken: "Mine",
    "out/notes.trace.json": "Mine",
  });
  const blocked = await project.viewlab(
    "check --rule runtime/no-errors --output-dir taken --reporter junit,html",
  );
  expect(blocked.code).toBe(1);
  expect(blocked.stderr).toContain("✗ runtime/no-errors");
  expect(blocked.stderr).toContain("Could not write taken: A part of the path is a file");

  const passing = await project.viewlab("check --rule server/resource --reporter json=taken/report.json");
  expect(passing).toMatchObject({ code: 2, stderr: expect.stringContaining("1 passed") });
  expect(existsSync(project.path("viewlab-results"))).toBe(false);

  await project.viewlab("check --rule runtime/no-errors --output-dir out");
  expect(readdirSync(project.path("out"))).toEqual([
    ".gitignore",
    "app.view.plain.trace.json",
    "notes.trace.json",
  ]);
  expect(project.read("taken")).toBe("Mine");
});
