import { expect } from "@playwright/test";
import { atLeast, THOROUGH_ONLY, HOST_RULES } from "./support/thorough";
import { check, test } from "./support/viewlab";

const flaggedIn = ({ results }) =>
  results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown");

test("the Mermaid app passes every rule", THOROUGH_ONLY, async () => {
  const { report, code, rulesThat } = await check("example:mermaid", "--strict");
  expect(flaggedIn(report)).toEqual([]);
  expect(rulesThat("pass")).toEqual(expect.arrayContaining(["partials/progressive", "context/legible"]));
  expect(report.inputs).toMatchObject([{ source: "recording", origin: "synthesized" }]);
  expect(code).toBe(0);
});

test("the Mermaid app works under every host", async () => {
  test.slow();
  const { report, code } = await check(
    "example:mermaid",
    "--strict",
    "--host",
    "all",
    ...atLeast(...HOST_RULES),
  );
  expect(flaggedIn(report)).toEqual([]);
  expect(new Set(report.results.map(({ host }) => host)).size).toBeGreaterThan(1);
  expect(code).toBe(0);
});
