// A dispute is a fact about a host that its sources leave open. This is the one place that decides whether a
// verdict depends on one.
import { concernsPolicy, leniently, mayAllow, type Dispute } from "../profiles/disputes";
import type { Rule } from "../rules/rule";
import type { Fault, Verdict } from "../rules/verdict";
import type { AnyScenario } from "../scenarios/scenario";
import { eventsOf, haltOf } from "../trace/queries";
import type { Trace } from "../trace/trace";
import { judgeOf, type Facts, type PlayFor } from "./verdict";

/** Judges one rule as if the host had the lenient value for each of these disputes. */
type JudgeTaking = (taken: Dispute[]) => Promise<Verdict>;

const JUDGED_LENIENTLY =
  "The View broke down under this host's profile, so this was judged with the disputed facts taken the lenient way.";

/**
 * Judges as `judgeOf` does. If the rule fails, or the View broke down before the rule could tell, the rule is judged
 * again as if the host had the lenient values. The verdict still depends on its rule and on Traces alone.
 */
export function judgeWithDisputes(
  facts: Facts,
  disputes: Dispute[],
  play: (scenario: AnyScenario, taken: Dispute[]) => Promise<Trace>,
): (rule: Rule) => Promise<Verdict> {
  /** The Traces that each rule under way has read. */
  const readBy = new Map<Rule, Set<Trace>>();
  const judges = new Map<string, ReturnType<typeof judgeOf>>();
  function judgeTaking(taken: Dispute[]): ReturnType<typeof judgeOf> {
    const key = disputes.map((dispute) => taken.includes(dispute)).join();
    const playAndKeep: PlayFor = async (scenario, rule) => {
      const trace = await play(scenario, taken);
      readBy.get(rule)?.add(trace);
      return trace;
    };
    const judge = judges.get(key) ?? judgeOf({ ...facts, host: leniently(facts.host, taken) }, playAndKeep);
    judges.set(key, judge);
    return judge;
  }

  /**
   * Returns the disputes that may allow something that was blocked. No other dispute about the policy can
   * matter.
   */
  function blocking(read: Set<Trace>): Dispute[] {
    const violations = [...read].flatMap((trace) => eventsOf(trace, "violation"));
    return disputes.filter((dispute) => violations.some((violation) => mayAllow(dispute, violation)));
  }

  /**
   * Adds to `taken` the disputes that block the View. This repeats, since allowing one may reveal the next.
   */
  async function unblocked(judge: JudgeTaking, taken: Dispute[], read: Set<Trace>): Promise<Dispute[]> {
    const known = blocking(read);
    const widened = disputes.filter((dispute) => taken.includes(dispute) || known.includes(dispute));
    await judge(widened);
    return blocking(read).length > known.length ? unblocked(judge, widened, read) : widened;
  }

  return async (rule) => {
    const judge: JudgeTaking = (taken) => judgeTaking(taken)(rule);
    const read = new Set<Trace>();
    readBy.set(rule, read);
    const verdict = await judge([]);
    const brokeDown = verdict.outcome === "unknown" && [...read].some(haltOf);
    if (disputes.length === 0 || (verdict.outcome !== "fail" && !brokeDown)) return verdict;

    const exempting = disputes.filter((dispute) => rule.notUnder?.(leniently(facts.host, [dispute])));
    const others = disputes.filter((dispute) => !concernsPolicy(dispute) && !exempting.includes(dispute));
    if (verdict.outcome === "fail") {
      // Try the cheapest case first: if a dispute may exempt the host from the rule, no further mount is
      // needed.
      if (exempting.length > 0) return weighed(verdict.faults, judge, [], exempting);
      const ofPolicy = blocking(read).length > 0 ? await unblocked(judge, [], read) : [];
      const suffices = ofPolicy.length > 0 && (await judge(ofPolicy)).outcome !== "fail";
      return weighed(verdict.faults, judge, [], suffices ? ofPolicy : await unblocked(judge, others, read));
    }

    // Disputes that exempt the host from the rule are not taken leniently, so that the rule is judged if
    // possible.
    const taken = await unblocked(judge, others, read);
    const second = await judge(taken);
    if (second.outcome === "unknown") return verdict;
    if (second.outcome !== "fail")
      return { ...second, remark: [second.remark, JUDGED_LENIENTLY].filter(Boolean).join(" ") };
    const faults = second.faults.map((fault) => withNote(fault, JUDGED_LENIENTLY));
    return weighed(faults, judge, taken, exempting);
  };
}

/**
 * Returns the verdict on faults that were found with `taken`, after judging with `open` taken leniently too.
 */
async function weighed(
  faults: Fault[],
  judge: JudgeTaking,
  taken: Dispute[],
  open: Dispute[],
): Promise<Verdict> {
  if (open.length === 0) return { outcome: "fail", faults };
  const lenient = await judge([...taken, ...open]);
  if (lenient.outcome === "fail") {
    const certain = faults.filter(({ message }) => lenient.faults.some((other) => other.message === message));
    return { outcome: "fail", faults: certain.length > 0 ? certain : faults };
  }

  const deciding = await fewestThatAvert(judge, taken, open);
  const named = deciding.map(({ text }) => text).join("\n");
  if (lenient.outcome === "unknown") {
    // The rule has not been seen to pass under either the strict or the lenient values.
    const doubts = lenient.doubts.flatMap((doubt) =>
      faults.map((suspected) => ({
        ...doubt,
        message: `${doubt.message}\n${named}\nAs the profile has it: ${suspected.message}`,
        suspected,
      })),
    );
    return { outcome: "unknown", doubts };
  }
  const note = `${named}\nThe rule does not fail in that case, so this is a warning at most.`;
  return {
    outcome: "fail",
    faults: faults.map((fault) => withNote(fault, note)),
    disputed: deciding.map(({ trait }) => trait),
  };
}

/**
 * All the `candidates` together avert the failure. This bisects them to find the necessary ones in few
 * mounts.
 */
async function fewestThatAvert(
  judge: JudgeTaking,
  taken: Dispute[],
  candidates: Dispute[],
): Promise<Dispute[]> {
  if (candidates.length === 1) return candidates;
  const middle = Math.floor(candidates.length / 2);
  const [first, second] = [candidates.slice(0, middle), candidates.slice(middle)];
  for (const half of [first, second])
    if ((await judge([...taken, ...half])).outcome !== "fail") return fewestThatAvert(judge, taken, half);
  const ofFirst = await fewestThatAvert(judge, [...taken, ...second], first);
  return [...ofFirst, ...(await fewestThatAvert(judge, [...taken, ...ofFirst], second))];
}

function withNote(fault: Fault, note: string): Fault {
  return { ...fault, message: `${fault.message}\n${note}` };
}
