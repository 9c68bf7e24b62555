import { baseDirective, domainListFor, isDeclared, isKeyword } from "../../profiles/csp";
import type { Traits } from "../../profiles/traits";
import { between, eventsOf, whileMounted } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { findView } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { distinct } from "../../values/lists";
import type { Rule } from "../rule";
import { failAt, OUR_DATA, worst, type Verdict } from "../verdict";
import { judgeKeywords } from "./csp-keywords";

export const csp: Rule = {
  id: "sandbox/csp",
  level: "error",
  summary: "The View works under the policy that its metadata declares.",
  needs: "result",
  async judge(evidence) {
    const declared = findView(evidence.discovery, evidence.tool).view?.meta.csp;
    const verdicts: Verdict[] = [];
    // Not the runs with partials: half a URL is not an origin that the View needs.
    for (const scenario of [evidence.suite.plain, evidence.suite.clicks]) {
      const trace = whileMounted(await evidence.traceOf(scenario));
      const [firstClick] = eventsOf(trace, "click");
      if (scenario === evidence.suite.clicks && !firstClick) break;

      const violations = eventsOf(between(trace, firstClick), "violation");
      const undeclared = violations.filter(
        ({ directive, blocked }) =>
          !isKeyword(blocked) && !isDeclared(scenario.setting.domains, directive, blocked),
      );
      const found = [
        ...distinct(undeclared, ({ directive, blocked }) => directive + originOf(blocked)).flatMap(
          (violation) => judgeUrl(trace, violation, declared, evidence.host),
        ),
        await judgeKeywords(evidence, scenario, violations),
      ];
      // What only a click sets off leaves the rest of the View to be judged.
      verdicts.push(...found.map((verdict) => (firstClick ? { ...verdict, blocking: false } : verdict)));
      if (worst(verdicts).blocking) break;
    }
    return worst(verdicts);
  },
};

function originOf(blocked: string): string {
  return URL.canParse(blocked) ? new URL(blocked).origin : blocked;
}

function judgeUrl(trace: Trace, violation: EventOf<"violation">, declared: unknown, host: Traits): Verdict[] {
  const { blocked } = violation;
  const directive = baseDirective(violation.directive);
  const list = domainListFor(directive);
  const relative = blocked.startsWith("/");
  // Hints such as prefetch change nothing, and real hosts allow a base on their own origin.
  const harmless = list ? relative && directive === "base-uri" : directive !== "object-src";
  if (harmless || (!relative && !URL.canParse(blocked))) return [];

  let mend = `Add "${originOf(blocked)}" to _meta.ui.csp.${list} on the resource.`;
  if (relative)
    mend = "No _meta.ui.csp entry can mend that: a View is one document, so inline it or use a full URL.";
  if (list && host.ignoredDomainLists.includes(list))
    mend = `No entry can mend that: this host ignores ${list}.`;
  else if (isDeclared(declared, directive, blocked))
    mend = "This host ignores the listing's _meta.ui: repeat it on the content item.";
  if (!list) mend = "No _meta.ui.csp entry can allow <object> or <embed>.";
  const mayComeFromOurData = relative || /\bexample\.com\b/.test(blocked);
  const verdict = failAt(
    trace,
    violation,
    `The policy blocks ${excerpt(blocked)} (${directive}). ${mend}`,
    mayComeFromOurData ? OUR_DATA : [],
  );
  return [{ ...verdict, blocking: verdict.outcome === "fail" && directive === "script-src" }];
}
