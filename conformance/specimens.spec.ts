import { expect } from "@playwright/test";
import { specimensIn } from "./support/specimen-files";
import { targetFor } from "./support/specimen-targets";
import { check, test } from "./support/viewlab";

for (const specimen of specimensIn("broken")) {
  const { name, rule, outcome, expected, options } = specimen;
  test(`${name} is caught by ${rule} and no other rule`, async () => {
    const { report, rulesThat, said, code } = await check(...options, ...(await targetFor(specimen)));
    const others = rulesThat("fail").filter((failed) => failed !== rule);
    expect(others.map((other) => `${other}: ${said(other)}`)).toEqual([]);
    expect(said(rule)).toContain(expected);
    const result = report.results.find((candidate) => candidate.rule === rule);
    expect(result.outcome).toBe(outcome);
    expect(code).toBe(result.level === "error" ? 1 : 0);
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
