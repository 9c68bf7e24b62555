import { completes } from "./handshake/completes";
import { converges } from "./partials/converges";
import { noErrors as noErrorsOnPartials } from "./partials/no-errors";
import { noSideEffects } from "./partials/no-side-effects";
import { validMessages } from "./protocol/valid-messages";
import { renders } from "./result/renders";
import type { Rule } from "./rule";
import { noErrors } from "./runtime/no-errors";
import { responsive } from "./runtime/responsive";
import { csp } from "./sandbox/csp";
import { resource } from "./server/resource";
import { matchesContent } from "./size/matches-content";
import { reported } from "./size/reported";
import { settles } from "./size/settles";
import { quietAfter } from "./teardown/quiet-after";
import { responds } from "./teardown/responds";

/** In the order of a View's life, which is the order of reports. */
export const RULES: Rule[] = [
  resource,
  csp,
  completes,
  validMessages,
  noErrors,
  responsive,
  noErrorsOnPartials,
  noSideEffects,
  converges,
  renders,
  reported,
  settles,
  matchesContent,
  responds,
  quietAfter,
];

/** The rules with these ids or in these families. No selectors means all. */
export function selectRules(selectors: string[]): Rule[] {
  const matches = (rule: Rule, selector: string): boolean =>
    rule.id === selector || rule.id.startsWith(`${selector}/`);
  const stray = selectors.find((selector) => !RULES.some((rule) => matches(rule, selector)));
  if (stray !== undefined)
    throw new Error(`There is no rule or family "${stray}". Run "viewlab rules" for the list.`);
  return RULES.filter(
    (rule) => selectors.length === 0 || selectors.some((selector) => matches(rule, selector)),
  );
}
