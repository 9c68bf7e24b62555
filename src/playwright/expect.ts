import {
  expect as base,
  test,
  type Expect,
  type ExpectMatcherState,
  type MatcherReturnType,
} from "@playwright/test";
import { exitCode } from "../report/exit-code";
import { summarize } from "../report/summary";
import { checkConformance, explain } from "./conformance";
import { merged, type ConformOptions, type Target } from "./options";
import { optionsOfTest } from "./test";
import { View } from "./view";

/**
 * Passes if `viewlab check` would exit with 0. Given a View, it checks that View's target, host and call, including
 * the screen that the test has reached.
 */
async function toConform(
  this: ExpectMatcherState,
  subject: View | Target,
  options?: ConformOptions,
): Promise<MatcherReturnType> {
  const testInfo = test.info();
  const own =
    subject instanceof View ? { ...subject.options, steps: await subject.actions() } : { target: subject };
  const { report, strict } = await checkConformance(
    merged<ConformOptions>(optionsOfTest.get(testInfo), own, options),
    testInfo,
  );
  const code = exitCode(report, { strict });
  // A check that could not finish shows neither that the View conforms nor that it does not.
  const pass = code === 2 ? this.isNot : code === 0;
  const details = pass === this.isNot ? await explain(report, testInfo) : summarize(report.results);
  const hint = this.utils.matcherHint("toConform", "view", "", { isNot: this.isNot });
  return { name: "toConform", pass, message: () => `${hint}\n\n${details}` };
}

export const expect: Expect<{ toConform: typeof toConform }> = base.extend({ toConform });
