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

const SOUND_AT_ONCE = 8;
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
  const selection = meetsAllRules(first)
    ? []
    : atLeast(familyOf(first.rule), "handshake/completes", "result/renders");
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

const sound = specimensIn("sound");
// Those of one check share their options.
const batchOf = (specimen) =>
  specimen.options.join(" ") || Math.floor(sound.indexOf(specimen) / SOUND_AT_ONCE);
for (const group of groupBy(sound, batchOf)) {
  test(`no sound specimen is flagged, from ${group[0].name} to ${group.at(-1).name}`, async () => {
    test.slow();
    for (const { specimen, report, run } of await checkSpecimens(group)) {
      const flagged = report.results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown");
      expect.soft(flagged.map(wordsOf), specimen.name).toEqual([]);
      expect.soft(exitCode(report, { strict: true }), specimen.name).toBe(0);
      await expectSoundJudging(specimen.name, run, report);
    }
  });
}
