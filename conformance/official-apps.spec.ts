// Apps that nobody here wrote.
import { expect } from "@playwright/test";
import { atLeast, THOROUGH_ONLY } from "./support/thorough";
import { check, test } from "./support/viewlab";

const checkOfficial = (command, selection = []) =>
  check("--allow-calls", "--offline", ...selection, "--", `node_modules/.bin/${command}`, "--stdio");

test("basic-vanillajs passes", async () => {
  const { code, rulesThat } = await checkOfficial("mcp-server-basic-vanillajs");
  expect(rulesThat("pass")).toContain("result/renders");
  expect(rulesThat("unknown")).toEqual([]);
  expect(code).toBe(0);
});

test("threejs needs eval", THOROUGH_ONLY, async () => {
  const { code, causes, said } = await checkOfficial(
    "mcp-threejs-server",
    atLeast("sandbox/csp", "result/renders", "result/error-shown", "teardown/handled"),
  );
  expect(causes()).toEqual(["sandbox/csp", "result/error-shown", "teardown/handled"]);
  expect(said("sandbox/csp")).toContain("It needs eval");
  expect(code).toBe(1);
});

test("system-monitor keeps polling after teardown", async () => {
  const { code, rulesThat, said } = await checkOfficial(
    "mcp-system-monitor-server",
    atLeast("result/renders", "teardown/quiet-after"),
  );
  expect(rulesThat("fail")).toContain("teardown/quiet-after");
  expect(said("teardown/quiet-after")).toContain("poll-system-stats");
  expect(code).toBe(0);
});
