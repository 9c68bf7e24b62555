import { displayMode } from "./context/display-mode";
import { legible } from "./context/legible";
import { merges } from "./context/merges";
import { safeArea } from "./context/safe-area";
import { theme } from "./context/theme";
import { annotations } from "./directory/annotations";
import { declarations } from "./directory/declarations";
import { design } from "./directory/design";
import { completes } from "./handshake/completes";
import { immediateDelivery } from "./handshake/immediate-delivery";
import { noEarlyRequests } from "./handshake/no-early-requests";
import { once } from "./handshake/once";
import { version } from "./handshake/version";
import { converges } from "./partials/converges";
import { keepsUp } from "./partials/keeps-up";
import { noErrors as noErrorsOnPartials } from "./partials/no-errors";
import { noFlicker } from "./partials/no-flicker";
import { noPlaceholderText } from "./partials/no-placeholder-text";
import { noSideEffects } from "./partials/no-side-effects";
import { progressive } from "./partials/progressive";
import { answersRequests } from "./protocol/answers-requests";
import { respectsCapabilities } from "./protocol/respects-capabilities";
import { survivesRefusal } from "./protocol/survives-refusal";
import { validCalls } from "./protocol/valid-calls";
import { validMessages } from "./protocol/valid-messages";
import { cancelEndsLoading } from "./result/cancel-ends-loading";
import { degraded } from "./result/degraded";
import { errorShown } from "./result/error-shown";
import { renders } from "./result/renders";
import { textStaysText } from "./result/text-stays-text";
import { usesData } from "./result/uses-data";
import type { Rule } from "./rule";
import { noErrors } from "./runtime/no-errors";
import { responsive } from "./runtime/responsive";
import { assets } from "./sandbox/assets";
import { blockedApis } from "./sandbox/blocked-apis";
import { csp } from "./sandbox/csp";
import { localAddresses } from "./sandbox/local-addresses";
import { permissions } from "./sandbox/permissions";
import { domain } from "./server/domain";
import { linksResolve } from "./server/links-resolve";
import { metadata } from "./server/metadata";
import { outputSchema } from "./server/output-schema";
import { resource } from "./server/resource";
import { resultSize } from "./server/result-size";
import { textFallback } from "./server/text-fallback";
import { fitsWidth } from "./size/fits-width";
import { matchesContent } from "./size/matches-content";
import { reachable } from "./size/reachable";
import { reported } from "./size/reported";
import { settles } from "./size/settles";
import { shrinks } from "./size/shrinks";
import { handled } from "./teardown/handled";
import { keepsEdits } from "./teardown/keeps-edits";
import { quietAfter } from "./teardown/quiet-after";
import { remount } from "./teardown/remount";
import { responds } from "./teardown/responds";

/** The rules follow the order of a View's lifecycle. Reports list them in the same order. */
export const RULES: Rule[] = [
  resource,
  metadata,
  domain,
  outputSchema,
  textFallback,
  resultSize,
  linksResolve,
  csp,
  assets,
  localAddresses,
  blockedApis,
  permissions,
  completes,
  version,
  once,
  noEarlyRequests,
  immediateDelivery,
  validMessages,
  validCalls,
  answersRequests,
  respectsCapabilities,
  survivesRefusal,
  noErrors,
  responsive,
  noErrorsOnPartials,
  noSideEffects,
  converges,
  noPlaceholderText,
  noFlicker,
  keepsUp,
  progressive,
  renders,
  usesData,
  errorShown,
  cancelEndsLoading,
  degraded,
  textStaysText,
  reported,
  settles,
  matchesContent,
  shrinks,
  fitsWidth,
  reachable,
  theme,
  merges,
  legible,
  displayMode,
  safeArea,
  responds,
  handled,
  quietAfter,
  keepsEdits,
  remount,
  annotations,
  declarations,
  design,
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
