// A target's `webServer`. What it waits for, and how workers share it, is tested beside the source.
import { resolve } from "node:path";
import { mergeTests } from "@playwright/test";
import { expect, test as withFixture } from "mcp-viewlab/playwright";
import { freePort } from "../src/driver/listen.fixture";
import { isListening } from "../src/driver/listening";
import { test as withProject } from "./support/project";

const test = mergeTests(withFixture, withProject);

async function serverIn(project) {
  const port = await freePort();
  const command = `node ${resolve("conformance/servers/http.js")} server.json ${port}`;
  const app = { url: `http://127.0.0.1:${port}/mcp`, webServer: { command } };
  project.write({ "server.json": {}, "viewlab.config.json": { targets: { app } } });
  return app;
}

test("a check starts it and ends it, and one that fails to start costs only its own target", async ({
  project,
}) => {
  const app = await serverIn(project);
  const broken = { ...app, webServer: { command: "echo Out of order && exit 1" } };
  project.write({ "viewlab.config.json": { targets: { broken, app } } });
  const { code, stdout, stderr } = await project.viewlab("check --rule server/resource --reporter json");
  expect(JSON.parse(stdout)).toMatchObject({
    results: [{ target: "app", outcome: "pass" }],
    aborted: expect.stringMatching(/^broken: webServer: The command exited with code 1 [^\n]*$/),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining("| Out of order")]);
  expect(await isListening(new URL(app.url))).toBe(false);
});

test("the fixture's Views and checks share it", async ({ project, mountView }) => {
  await serverIn(project);
  const view = await mountView({ viewlabConfig: project.path("viewlab.config.json") });
  await expect(view).toConform({ rules: ["server/resource"] });
  await expect(view.frame.getByRole("definition").first()).toBeVisible();
});
