import { expect, test } from "vitest";
import { recognise } from "./frameworks";

const PNPM = { run: "pnpm run", exec: "pnpm exec" };

test.each([
  ["skybridge", { dev: "skybridge dev" }, 3000, "dev"],
  ["mcp-use", { build: "mcp-use build", serve: "mcp-use dev --port 4100" }, 4100, "serve"],
  ["sunpeak", { dev: "sunpeak dev" }, 8000, "dev"],
])("%s is started by its own script", (framework, scripts, port, script) => {
  expect(recognise({ scripts, dependencies: { [framework]: "1" } }, PNPM)).toMatchObject({
    framework,
    target: { url: `http://localhost:${port}/mcp`, webServer: { command: `pnpm run ${script}` } },
  });
});

test("a project that only tests with a framework is not made with it", () => {
  expect(
    recognise({ scripts: { test: "sunpeak test" }, devDependencies: { sunpeak: "1" } }, PNPM),
  ).toBeUndefined();
});
