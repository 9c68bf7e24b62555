// Each family's specimens are the targets of one check, and so share a browser.
import { expect } from "@playwright/test";
import { exitCode } from "../src/report/exit-code";
import { familyOf } from "../src/rules/rule";
import { groupBy } from "../src/values/lists";
import { expectSoundJudging } from "./support/judging";
import { specimensIn } from "./support/specimen-files";
import { checkSpecimens } from "./support/specimen-targets";
import { atLeast } from "./support/thorough";
import { test } from "./support/viewlab";

/** Whatever else a specimen is checked with, it must come up. */
const BASICS = ["handshake/completes", "result/renders"];
const wordsOf = ({ rule, findings }) => `${rule}: ${findings.map(({ message }) => message).join("\n")}`;

/** A fault here makes rules of other families fail too, and the Report has to fold those under it. */
const FAR_REACHING = [
  "sandbox/csp",
  "sandbox/assets",
  "handshake/completes",
  "runtime/no-errors",
  "result/renders",
];
const meetsAllRules = ({ name, rule }) => FAR_REACHING.includes(rule) && name === `${rule}.html`;
const titleOf = (specimen) =>
  meetsAllRules(specimen) ? "far-reaching faults" : [familyOf(specimen.rule), ...specimen.options].join(" ");

for (const group of groupBy(specimensIn("broken"), titleOf)) {
  const [first] = group;
  const selection = meetsAllRules(first) ? [] : atLeast(familyOf(first.rule), ...BASICS);
  test(`${titleOf(first)}: each fault is caught by its rule, and all else follows from that`, async () => {
    test.slow();
    for (const { specimen, report, run } of await checkSpecimens(group, selection)) {
      const { name, rule, outcome, expected } = specimen;
      const own = report.results.find((result) => result.rule === rule);
      const others = report.results.filter(
        (result) => result !== own && result.outcome === "fail" && result.causedBy !== rule,
      );
      expect.soft(others.map(wordsOf), name).toEqual([]);
      expect
        .soft([own.outcome, own.causedBy, wordsOf(own)], name)
        .toEqual([outcome, undefined, expect.stringContaining(expected)]);
      expect.soft(exitCode(report), name).toBe(own.level === "error" ? 1 : 0);
      await expectSoundJudging(name, run, report);
    }
  });
}

const likenessOf = ({ resembles: [rule], options }) => [rule ? familyOf(rule) : "no", ...options].join(" ");
for (const group of groupBy(specimensIn("sound"), likenessOf)) {
  const resembled = group.flatMap(({ resembles }) => resembles);
  const selection = resembled.length > 0 ? atLeast(...resembled, ...BASICS) : [];
  test(`no sound specimen that resembles ${likenessOf(group[0])} faults is flagged`, async () => {
    test.slow();
    for (const { specimen, report, run } of await checkSpecimens(group, selection)) {
      const flagged = report.results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown");
      expect.soft(flagged.map(wordsOf), specimen.name).toEqual([]);
      expect.soft(exitCode(report, { strict: true }), specimen.name).toBe(0);
      await expectSoundJudging(specimen.name, run, report);
    }
  });
}
