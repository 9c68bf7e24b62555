import { expect } from "@playwright/test";
import { check, test } from "./support/viewlab";

test("the Mermaid app passes every rule under every host", async () => {
  test.slow();
  const { report, code, rulesThat } = await check("example:mermaid", "--strict", "--host", "all");
  expect(report.results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown")).toEqual([]);
  expect(rulesThat("pass")).toEqual(expect.arrayContaining(["partials/progressive", "context/legible"]));
  expect(report.inputs).toMatchObject([{ source: "recording", origin: "synthesized" }]);
  expect(new Set(report.results.map(({ host }) => host)).size).toBeGreaterThan(1);
  expect(code).toBe(0);
});
