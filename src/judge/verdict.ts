// Turns what a rule returns into the final verdict, allowing for departures and for Traces that are cut off.
import type { Evidence, Rule } from "../rules/rule";
import { inapplicable, MissingEvidence, pass, type Doubt, type Fault, type Verdict } from "../rules/verdict";
import type { AnyScenario } from "../scenarios/scenario";
import { buildSuite, type Partials } from "../scenarios/suite";
import { describePath, narrate, type Action } from "../trace/action";
import { haltOf, isWhole, lastActionBefore, usesOpenaiAlone, withoutOpenaiCalls } from "../trace/queries";
import type { Halt, Trace } from "../trace/trace";
import { findView, type ViewResource } from "../trace/view-resource";
import { distinct } from "../values/lists";
import { doubtAboutFault, doubtAboutPass, followsMadeUpAnswer } from "./departures";

/** What is known of one call under one host before anything is played. */
export interface Facts extends Pick<Evidence, "tool" | "resultSupplied" | "server" | "host" | "discovery"> {
  partials: Partials;
  /** The steps of the case. */
  steps?: Action[];
}

/** Plays a scenario on behalf of a rule. */
export type PlayFor = (scenario: AnyScenario, rule: Rule) => Promise<Trace>;

const RULE_FOR_HALT: Partial<Record<Halt["cause"], string>> = {
  "no-handshake": "handshake/completes",
  hang: "runtime/responsive",
  flood: "runtime/responsive",
  navigation: "runtime/responsive",
};

/** Judges rules on one call under one host. Each verdict depends on its rule and on Traces, and on nothing else. */
export function judgeOf(
  { partials, steps, ...facts }: Facts,
  play: PlayFor,
): (rule: Rule) => Promise<Verdict> {
  const lookup = findView(facts.discovery, facts.tool, facts.host);
  const suite = lookup.view && buildSuite(partials, lookup.view, facts.host, steps);

  function required<Value>(value: Value | undefined): Value {
    if (value) return value;
    const message = `There is no View to mount. ${lookup.view ? "" : lookup.problem}`;
    throw new MissingEvidence({ message, reportedBy: "server/resource" });
  }

  return async (rule) => {
    const exemption = rule.notUnder?.(facts.host);
    if (exemption) return inapplicable(exemption);

    const consulted = new Set<Trace>();
    async function followUp(scenario: AnyScenario): Promise<Trace> {
      const played = await play(scenario, rule);
      // Equivalent scenarios share the Trace of whichever was played first, so give it the requested name.
      return {
        ...(rule.aboutMessages ? withoutOpenaiCalls(played) : played),
        scenario: scenario.name,
      };
    }
    async function attempt(scenario: AnyScenario): Promise<Trace> {
      const trace = await followUp(scenario);
      consulted.add(trace);
      return trace;
    }
    const evidence: Evidence = {
      ...facts,
      arguments: partials.written,
      get view(): ViewResource {
        return required(lookup.view);
      },
      get suite() {
        return required(suite);
      },
      attempt,
      followUp,
      async traceOf(scenario) {
        const trace = await attempt(scenario);
        const doubt = doubtAboutEnding(trace);
        if (doubt) throw new MissingEvidence(doubt);
        return trace;
      },
    };

    try {
      if (
        rule.aboutMessages &&
        facts.host.openaiBridge &&
        usesOpenaiAlone(await play(evidence.suite.plain, rule))
      )
        return inapplicable("The View uses window.openai alone, and exchanges no messages with its host.");
      const verdict = await rule.judge(evidence);
      const faults =
        verdict.outcome === "fail"
          ? verdict.faults.filter((fault) => !followsMadeUpAnswer(fault, rule.needs))
          : [];
      if (faults.length > 0) return weighed(faults, rule);
      if (verdict.outcome === "unknown") return verdict;
      const doubt = [...consulted]
        .map((trace) => doubtAboutEnding(trace) ?? doubtAboutPass(trace, rule.needs))
        .find(Boolean);
      return doubt ? { outcome: "unknown", doubts: [doubt] } : verdict.outcome === "fail" ? pass() : verdict;
    } catch (error) {
      if (error instanceof MissingEvidence) return { outcome: "unknown", doubts: [error.doubt] };
      throw error;
    }
  };
}

/**
 * Keeps the faults that are certainly the app's. If Viewlab may have caused them all, the verdict is unknown.
 */
function weighed(all: Fault[], { needs }: Rule): Verdict {
  const doubts = all.map((fault) => doubtAboutFault(fault, needs));
  const certain = all.filter((_fault, index) => !doubts[index]);
  if (certain.length === 0) return { outcome: "unknown", doubts: doubts.filter((doubt) => !!doubt) };
  return { outcome: "fail", faults: distinct(certain, ({ message }) => message).map(withItsPath) };
}

function withItsPath(fault: Fault): Fault {
  const { steps = fault.event && lastActionBefore(fault.trace, fault.event)?.path, message } = fault;
  const last = steps?.at(-1);
  if (!last || (steps?.length === 1 && message.includes(narrate(last)))) return { ...fault, steps };
  return {
    ...fault,
    steps,
    message: message.replace(/$/m, () => ` To get there: ${describePath(steps ?? [])}.`),
  };
}

function doubtAboutEnding(trace: Trace): Doubt | undefined {
  if (isWhole(trace)) return undefined;
  const halt = haltOf(trace);
  if (!halt) return { message: `The Trace of "${trace.scenario}" is cut off. Play that scenario again.` };
  // A View that lacks its code cannot get far, and that is the thing to fix.
  const lack = halt.cause === "no-handshake" && doubtAboutPass(trace, ["code"]);
  if (lack) return lack;
  const reportedBy = RULE_FOR_HALT[halt.cause];
  const where = halt.seenIn ?? trace.scenario;
  const advice = reportedBy
    ? ` That was in the scenario "${where}". Fix it first: see the rule ${reportedBy}.`
    : "";
  return { message: halt.text + advice, reportedBy };
}
