// Apps that nobody here wrote.
import { expect } from "@playwright/test";
import { check, test } from "./support/viewlab";

const checkOfficial = (command) =>
  check("--allow-calls", "--offline", "--", `node_modules/.bin/${command}`, "--stdio");

test("basic-vanillajs passes", async () => {
  const { code, rulesThat } = await checkOfficial("mcp-server-basic-vanillajs");
  expect(rulesThat("pass")).toContain("result/renders");
  expect(rulesThat("unknown")).toEqual([]);
  expect(code).toBe(0);
});

test("threejs needs eval", async () => {
  const { code, causes, said } = await checkOfficial("mcp-threejs-server");
  expect(causes()).toEqual(["sandbox/csp", "result/error-shown", "teardown/handled"]);
  expect(said("sandbox/csp")).toContain("It needs eval");
  expect(code).toBe(1);
});

test("system-monitor keeps polling after teardown", async () => {
  const { code, rulesThat, said } = await checkOfficial("mcp-system-monitor-server");
  expect(rulesThat("fail")).toContain("teardown/quiet-after");
  expect(said("teardown/quiet-after")).toContain("poll-system-stats");
  expect(code).toBe(0);
});
