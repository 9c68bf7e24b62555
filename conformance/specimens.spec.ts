// Each family's specimens are the targets of one check, and so share a browser.
import { expect } from "@playwright/test";
import { exitCode } from "../src/report/exit-code";
import { familyOf } from "../src/rules/rule";
import { groupBy } from "../src/values/lists";
import { expectSoundJudging } from "./support/judging";
import { specimensIn } from "./support/specimen-files";
import { checkSpecimens } from "./support/specimen-targets";
import { test } from "./support/viewlab";

const SOUND_AT_ONCE = 8;
const wordsOf = ({ rule, findings }) => `${rule}: ${findings.map(({ message }) => message).join("\n")}`;

for (const group of groupBy(specimensIn("broken"), ({ rule, options }) => familyOf(rule) + options)) {
  const [{ rule: first, options }] = group;
  test(`${[familyOf(first), ...options].join(" ")}: each fault is caught by its rule, and all else follows from that`, async () => {
    test.slow();
    for (const { specimen, report, run } of await checkSpecimens(group)) {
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
for (const group of groupBy(sound, (each) => Math.floor(sound.indexOf(each) / SOUND_AT_ONCE))) {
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
