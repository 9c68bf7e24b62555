import { between, eventsOf, haltOf, teardownOf, whyHalted } from "../trace/queries";
import type { EventOf, Trace } from "../trace/trace";
import { findView } from "../trace/view-resource";
import type { Evidence, Rule } from "./rule";
import { csp } from "./sandbox/csp";
import { errorsOf } from "./thrown";
import { inapplicable, pass, unknown, type Verdict } from "./verdict";

/** Judges one call under one host. A verdict turns `unknown` where evidence is missing or another failure is its cause. */
export class Judge {
  readonly #evidence: Evidence;
  readonly #verdicts = new Map<Rule, Verdict>();
  readonly #hasView: boolean;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    this.#hasView = findView(evidence.discovery, evidence.tool).view !== undefined;
  }

  async verdictOn(rule: Rule): Promise<Verdict> {
    const verdict = this.#verdicts.get(rule) ?? (await this.#judge(rule));
    this.#verdicts.set(rule, verdict);
    return verdict;
  }

  async #judge(rule: Rule): Promise<Verdict> {
    const evidence = this.#evidence;
    const exemption = rule.notUnder?.(evidence.host);
    if (exemption) return inapplicable(exemption);
    if (rule.needs === "listing") return rule.judge(evidence);
    if (!this.#hasView) return unknown("There is no View to mount: see server/resource.");
    if (rule.needs === "call") return rule.judge(evidence);
    if (rule !== csp && (await this.verdictOn(csp)).blocking) {
      const passesAnyway = rule.needs === "view" && (await rule.judge(evidence)).outcome === "pass";
      return passesAnyway ? pass() : unknown("The sandbox blocks code that the View needs: see sandbox/csp.");
    }

    const plain = await evidence.traceOf(evidence.suite.plain);
    const consulted = [plain];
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
        if ((await this.verdictOn(cause)).outcome === "fail")
          return unknown(`It depends on ${cause.id}, which fails.`);
      }
      return verdict;
    }
    if (verdict.outcome === "unknown" || rule.needs === "view") return verdict;
    const gap =
      consulted.map(earlyEnd).find(Boolean) ?? (rule.needs === "result" ? missingData(plain) : undefined);
    return gap ? unknown(gap) : verdict;
  }
}

function earlyEnd(trace: Trace): string | undefined {
  const halt = haltOf(trace);
  // Leaving the page is what a click may well do.
  const afterClick = halt?.cause === "navigation" && eventsOf(trace, "click").length > 0;
  return afterClick ? undefined : whyHalted(trace);
}

function missingData(plain: Trace): string | undefined {
  const life = between(plain, undefined, teardownOf(plain));
  const lastError = errorsOf(life).at(-1)?.index ?? -1;
  // A View that throws on a placeholder has not shown what it does with a result.
  const starved = ({ cause, index }: EventOf<"caveat">): boolean =>
    ["no-result", "network", "withheld"].includes(cause) || (cause === "placeholder" && index < lastError);
  return eventsOf(life, "caveat").find(starved)?.text;
}
