// The one place that decides whether a verdict rests on a fact that a host's sources leave open.
import { concernsPolicy, leniently, type Dispute } from "../profiles/disputes";
import type { Rule } from "../rules/rule";
import type { Fault, Verdict } from "../rules/verdict";
import type { Play } from "../scenarios/scenario";
import { eventsOf, haltOf } from "../trace/queries";
import type { Trace } from "../trace/trace";
import { judgeOf, type Facts } from "./verdict";

/** Judges one rule with these disputes taken the lenient way. */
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
  play: Play,
): (rule: Rule) => Promise<Verdict> {
  let read: Trace[] = [];
  const playAndKeep: Play = async (scenario) => {
    const trace = await play(scenario);
    read.push(trace);
    return trace;
  };
  const judges = new Map<string, ReturnType<typeof judgeOf>>();
  function judgeTaking(taken: Dispute[]): ReturnType<typeof judgeOf> {
    const key = taken
      .map(({ trait }) => trait)
      .sort()
      .join();
    const judge = judges.get(key) ?? judgeOf({ ...facts, host: leniently(facts.host, taken) }, playAndKeep);
    judges.set(key, judge);
    return judge;
  }

  return async (rule) => {
    const judge: JudgeTaking = (taken) => judgeTaking(taken)(rule);
    read = [];
    const verdict = await judge([]);
    const brokeDown = verdict.outcome === "unknown" && read.some(haltOf);
    if (verdict.outcome !== "fail" && !brokeDown) return verdict;

    // A policy that blocked nothing cannot be the cause, which saves most mounts.
    const blocked = read.some((trace) => eventsOf(trace, "violation").length > 0);
    const open = disputes.filter((dispute) => blocked || !concernsPolicy(dispute));
    // Neither does it take a mount to learn that the host may never do what the rule is about.
    const exempting = open.filter((dispute) => rule.notUnder?.(leniently(facts.host, [dispute])));
    if (verdict.outcome === "fail")
      return weighed(verdict.faults, judge, [], exempting.length > 0 ? exempting : open);

    // Those that exempt the rule stay as they are, so that it is judged if it can be.
    const taken = open.filter((dispute) => !exempting.includes(dispute));
    const second = taken.length > 0 ? await judge(taken) : verdict;
    if (second.outcome === "unknown") return verdict;
    if (second.outcome !== "fail")
      return { ...second, remark: [second.remark, JUDGED_LENIENTLY].filter(Boolean).join(" ") };
    const faults = second.faults.map((fault) => withNote(fault, JUDGED_LENIENTLY));
    return weighed(faults, judge, taken, exempting);
  };
}

/** What becomes of faults that were found with `taken`, once the `open` disputes are taken leniently too. */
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
  const facts = deciding.map(({ text }) => text).join("\n");
  if (lenient.outcome === "unknown") {
    // Under neither reading has the rule been seen to hold.
    const doubts = lenient.doubts.flatMap((doubt) =>
      faults.map((suspected) => ({
        ...doubt,
        message: `${doubt.message}\n${facts}\nAs the profile has it: ${suspected.message}`,
        suspected,
      })),
    );
    return { outcome: "unknown", doubts };
  }
  const note = `${facts}\nThe rule does not fail in that case, so this is a warning at most.`;
  return {
    outcome: "fail",
    faults: faults.map((fault) => withNote(fault, note)),
    disputed: deciding.map(({ trait }) => trait),
  };
}

/** All the `candidates` together avert the failure. Halving finds those that it takes, in few mounts. */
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
