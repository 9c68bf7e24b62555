import { expect } from "@playwright/test";
import { specimensIn, targetFor } from "./support/specimens";
import { check, test } from "./support/viewlab";

for (const specimen of specimensIn("broken")) {
  test(`${specimen.name} fails ${specimen.rule} and no other rule`, async () => {
    const { report, rulesThat, said, code } = await check(...(await targetFor(specimen)));
    const failures = rulesThat("fail");
    expect(failures, failures.map(said).join("\n")).toEqual([specimen.rule]);
    expect(said(specimen.rule)).toContain(specimen.expected);
    expect(code).toBe(report.results.find(({ rule }) => rule === specimen.rule).level === "error" ? 1 : 0);
  });
}

for (const specimen of specimensIn("sound")) {
  test(`${specimen.name} is not flagged`, async () => {
    const { rulesThat, said, code } = await check("--strict", ...(await targetFor(specimen)));
    expect([...rulesThat("fail"), ...rulesThat("unknown")].map((rule) => `${rule}: ${said(rule)}`)).toEqual(
      [],
    );
    expect(code).toBe(0);
  });
}
