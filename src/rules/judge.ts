import { between, eventsOf, haltOf, teardownOf } from "../trace/queries";
import type { Trace } from "../trace/trace";
import { findView } from "../trace/view-resource";
import type { Evidence, Rule } from "./rule";
import { csp } from "./sandbox/csp";
import { pass, unknown, type Verdict } from "./verdict";

/** A rule's verdict, turned to `unknown` where its evidence is missing or another failure is the cause. */
export async function judge(rule: Rule, evidence: Evidence): Promise<Verdict> {
  if (rule.needs === "listing") return rule.judge(evidence);
  if (!findView(evidence.discovery, evidence.tool).view)
    return unknown("There is no View to mount: see server/resource.");
  if (rule !== csp && (await csp.judge(evidence)).blocking) {
    const passedAnyway = rule.needs === "view" && (await rule.judge(evidence)).outcome === "pass";
    return passedAnyway ? pass() : unknown("The sandbox blocks code that the View needs: see sandbox/csp.");
  }

  const consulted: Trace[] = [];
  const verdict = await rule.judge({
    ...evidence,
    async traceOf(scenario) {
      const trace = await evidence.traceOf(scenario);
      consulted.push(trace);
      return trace;
    },
  });

  if (verdict.outcome === "fail") {
    for (const cause of rule.explainedBy ?? []) {
      if ((await judge(cause, evidence)).outcome === "fail")
        return unknown(`It depends on ${cause.id}, which fails.`);
    }
    return verdict;
  }
  if (verdict.outcome === "unknown" || rule.needs === "view") return verdict;
  const plain = await evidence.traceOf(evidence.suite.plain);
  const gap =
    [plain, ...consulted].map(earlyEnd).find(Boolean) ??
    (rule.needs === "result" ? missingData(plain) : undefined);
  return gap ? unknown(gap) : verdict;
}

function earlyEnd(trace: Trace): string | undefined {
  const halt = haltOf(trace);
  // Leaving the page is what a click may well do.
  const afterClick = halt?.cause === "navigation" && eventsOf(trace, "click").length > 0;
  return afterClick ? undefined : halt?.text;
}

function missingData(plain: Trace): string | undefined {
  const caveats = eventsOf(between(plain, undefined, teardownOf(plain)), "caveat");
  return caveats.find(({ cause }) => ["no-result", "network", "withheld"].includes(cause))?.text;
}
