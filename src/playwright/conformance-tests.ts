import type { TestInfo } from "@playwright/test";
import { exitCode, isUnsettled } from "../report/exit-code";
import { reasonOf } from "../report/outline";
import { unexplainedIn } from "../report/problems";
import type { Report } from "../report/report";
import { escapeForTerminal } from "../report/terminal";
import { selectRules } from "../rules/catalogue";
import { checkConformance, explain, type Checked } from "./conformance";
import { stackless } from "./faults";
import { merged, type ConformOptions } from "./options";
import { sharedCheck } from "./shared-check";
import { optionsOfTest, test } from "./test";

/**
 * Returns the body of a `test.describe` with one test for each rule. The tests share one check, so they stay in one
 * shard. The caller must call `describe` itself, or Playwright's filters would not find the tests in the caller's
 * file.
 */
export function conformanceTests(options: ConformOptions = {}): () => void {
  const rules = selectRules(options.rules ?? []);
  return () => {
    test.describe.configure({ mode: "default" });
    for (const [position, { id, summary }] of rules.entries()) {
      test(id, { tag: "@conformance", annotation: { type: "rule", description: summary } }, async () => {
        const testInfo = test.info();
        const check = (): Promise<Checked> =>
          checkConformance(merged<ConformOptions>(optionsOfTest.get(testInfo), options), testInfo);
        const { report, strict } = await sharedCheck(position, testInfo, check);
        await conclude(id, report, strict, testInfo);
      });
    }
  };
}

/**
 * The part of a Report about one rule. Missing consent is included only if the rule is unknown, and then fails its
 * test.
 */
function partFor(ruleId: string, report: Report): Report {
  const results = report.results.filter(({ rule }) => rule === ruleId);
  return {
    ...report,
    results,
    stale: report.stale?.filter(({ rule }) => rule === ruleId),
    unconsented: results.some(({ outcome }) => outcome === "unknown") ? report.unconsented : [],
  };
}

/**
 * Turns a rule's results into the outcome of its test. Playwright has no outcome for a warning or for unknown, so a
 * warning passes with an annotation and an unknown rule is skipped. An unknown error-level rule fails instead, unless
 * another failing test explains it.
 */
async function conclude(ruleId: string, report: Report, strict: boolean, testInfo: TestInfo): Promise<void> {
  const part = partFor(ruleId, report);
  const unexplained = unexplainedIn(report.results);
  const counted = part.results.filter(
    (result) => strict || !isUnsettled(result) || unexplained.includes(result),
  );
  if (exitCode({ ...part, results: counted }, { strict }) !== 0)
    throw stackless(new Error(await explain(part, testInfo)));
  const { results } = part;
  const failed = results.find(({ outcome }) => outcome === "fail");
  if (failed) {
    const type = failed.known ? "known failure" : failed.level;
    return void testInfo.annotations.push({ type, description: await explain(part, testInfo) });
  }
  const undecided = results.find(({ outcome }) => outcome === "unknown");
  if (!undecided && results.some(({ outcome }) => outcome === "pass")) return;
  const skipped = undecided ?? results[0];
  testInfo.skip(
    true,
    skipped
      ? escapeForTerminal(`${skipped.outcome}: ${reasonOf(skipped)}`)
      : "The config turns this rule off.",
  );
}
