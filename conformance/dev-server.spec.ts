// A project on a real Vite dev server, edited as its author would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { build } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { judgeSavedRun } from "../dist/library.js";
import { button, expectInView, messages, phase, test as base, viewIn } from "./support/playground";
import { projectIn } from "./support/project";
import { THOROUGH_ONLY } from "./support/thorough";

const test = base.extend({
  /** A copy of the project, in a folder of a repository. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  app: async ({}, use) => {
    // Vite watches nothing under test-results.
    const repository = mkdtempSync(join(tmpdir(), "viewlab-vite-"));
    symlinkSync(resolve("node_modules"), join(repository, "node_modules"));
    const project = projectIn(join(repository, "apps", "shopping"));
    cpSync("conformance/vite-project", project.path("."), { recursive: true });
    let server;
    async function stop() {
      if (server?.kill()) await once(server, "exit");
    }
    await use({
      ...project,
      env: { GITHUB_WORKSPACE: repository },
      edit(name, from, to) {
        expect(project.read(name)).toContain(from);
        project.write({ [name]: project.read(name).replace(from, to) });
      },
      async start(PORT = "0") {
        await stop();
        server = spawn(process.execPath, ["server.js"], {
          cwd: project.path("."),
          env: { ...process.env, PORT },
        });
        return String((await once(server.stdout, "data"))[0]).trim();
      },
    });
    await stop();
    rmSync(repository, { recursive: true });
  },
});

const plant = (app) => {
  app.edit("src/plain.ts", "`Buy ${item}`", "`Buy ${item.name.trim()}`");
  app.edit("src/List.tsx", "Buy {item}", "Buy {item.name.trim()}");
};
const annotationsOf = ({ stdout, stderr }) => (stdout + stderr).match(/(?<=^::error .*,)file=.*?(?=::)/gm);

test("a sound project passes every rule, with no flags", THOROUGH_ONLY, async ({ app }) => {
  const { stdout, code } = await app.viewlab(`check ${await app.start()}`);
  expect(stdout).toMatch(/^2 notes, \d+ passed, \d+ inapplicable$/m);
  expect(code).toBe(0);
});

test("an error names the author's file and line, and passes once it is fixed", async ({ app }) => {
  const sound = { "src/plain.ts": app.read("src/plain.ts"), "src/List.tsx": app.read("src/List.tsx") };
  plant(app);
  const url = await app.start();
  const broken = await app.viewlab(
    `check ${url} --rule handshake/completes,result/renders,runtime/no-errors --save-run --reporter json,github`,
    app.env,
  );
  const { results } = JSON.parse(broken.stdout);
  const [plain, react] = results.flatMap(({ rule, findings }) =>
    rule === "runtime/no-errors" ? findings : [],
  );
  expect(plain.message).toMatch(
    /reading 'trim'\) at src\/plain\.ts:11\..*\n11 \| .*item\.name\.trim\(\).*\n {3}\| +\^$/,
  );
  expect(react.message).toMatch(/reading 'trim'\) at src\/List\.tsx:9\..*\n9 \| <p key=/);
  expect(annotationsOf(broken)).toEqual([
    "file=apps/shopping/src/plain.ts,line=11",
    "file=apps/shopping/src/List.tsx,line=9",
  ]);
  const again = await judgeSavedRun(JSON.parse(app.read("viewlab-results/check.run.json")));
  const messagesOf = (all) => all.map(({ findings }) => findings.map(({ message }) => message));
  expect(messagesOf(again.results)).toEqual(messagesOf(results));

  // Vite keeps the reload that this save calls for, and hands it to the next View that connects.
  app.write(sound);
  const rules = "sandbox/csp,runtime/responsive,result/renders,teardown/quiet-after";
  const fixed = await app.viewlab(`check ${url} --tool plain --strict --rule ${rules}`);
  expect(fixed.stdout).toMatch(/^4 passed$/m);
  expect(fixed.code).toBe(0);
});

test("a file that does not compile is named with its line", THOROUGH_ONLY, async ({ app }) => {
  app.edit("src/List.tsx", "{title}</h1>", "{title +}</h1>");
  app.edit("src/plain.ts", "./view.css", "./missing.css");
  const run = await app.viewlab(
    `check ${await app.start()} --rule sandbox/assets --reporter github`,
    app.env,
  );
  expect(run.stdout).toContain("cannot compile src/List.tsx:7: [PARSE_ERROR] Unexpected token.");
  expect(run.stdout).toContain('cannot compile src/plain.ts:2: Failed to resolve import "./missing.css"');
  expect(annotationsOf(run)).toEqual([
    "file=apps/shopping/src/plain.ts,line=2",
    "file=apps/shopping/src/List.tsx,line=7",
  ]);
});

test("a socket that the View does not declare fails nothing", THOROUGH_ONLY, async ({ app }) => {
  app.edit("server.js", "[`ws://${host}`]", "[]");
  const rules = "sandbox/csp,runtime/no-errors,protocol/survives-refusal";
  const { stdout } = await app.viewlab(`check ${await app.start()} --tool plain --strict --rule ${rules}`);
  expect(stdout).toMatch(/^2 passed, 1 inapplicable$/m);
});

test(
  "a build is mapped by its inline source map, and without one shows its code",
  THOROUGH_ONLY,
  async ({ app }) => {
    plant(app);
    async function checkBuild(sourcemap) {
      await build({
        root: app.path("."),
        configFile: false,
        logLevel: "error",
        plugins: [viteSingleFile()],
        build: { sourcemap, rolldownOptions: { input: app.path("react.html") } },
      });
      const result = '{"content":[],"structuredContent":{"items":["Bread"]}}';
      return app.viewlab(
        `check dist/react.html --result ${result} --rule runtime/no-errors --reporter list,github`,
        app.env,
      );
    }
    expect(annotationsOf(await checkBuild("inline"))).toEqual(["file=apps/shopping/src/List.tsx,line=9"]);
    const { stdout } = await checkBuild(false);
    expect(stdout).toMatch(
      /at react\.html:\d+:\d+\..*\n.*….*\.name\.trim\(\).*…\n.*\^\n.*set build\.sourcemap to "inline"/,
    );
  },
);

test("the playground follows the dev server", THOROUGH_ONLY, async ({ app, page, served }) => {
  await page.goto(await served(await app.start(), "--tool", "react"));
  await expectInView(page, "Buy Bread");
  const body = viewIn(page).locator("body");
  await body.evaluate((element) => (element.id = "first"));

  app.edit("src/List.tsx", "Buy {item}", "Get {item}");
  await expectInView(page, "Get Bread");
  await expect(body, "a hot update keeps the document").toHaveId("first");

  app.edit("src/call.ts", "Done.", "That is all.");
  await expectInView(page, "That is all.");
  await expect(phase(page)).toHaveText("Done");

  app.edit("src/List.tsx", "Get {item}", "Get {item.name.trim()}");
  await expect(messages(page)).toContainText("src/List.tsx:9");
});

test(
  "the playground outlives a broken file and a restart, and Replay reads the HTML again",
  THOROUGH_ONLY,
  async ({ app, page, served }) => {
    // Vite is not told of the HTML files, so nothing but Replay brings in a change to one.
    app.edit("server.js", "middlewareMode: true,", 'middlewareMode: true, watch: { ignored: "**/*.html" },');
    const url = await app.start();
    await page.goto(await served(url, "--tool", "react"));
    await expectInView(page, "Buy Bread");

    app.edit("src/List.tsx", "Buy {item}", "Buy {item +}");
    await expectInView(page, /Unexpected token/);
    app.edit("src/List.tsx", "Buy {item +}", "Get {item}");
    await expectInView(page, "Get Bread");

    app.edit("server.js", '"Bread"', '"Cake"');
    await app.start(new URL(url).port);
    await expectInView(page, "Get Cake");

    app.edit("react.html", "<main>", "<p>New markup</p><main>");
    await button(page, "Replay").click();
    await expectInView(page, "New markup");
  },
);
