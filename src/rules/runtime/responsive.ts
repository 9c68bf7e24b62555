import { narrate } from "../../trace/action";
import { haltOf, isWhole, lastActionBefore, lastToldBefore, methodOf, paramsOf } from "../../trace/queries";
import type { Halt, Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { ordinaryScenarios, streamingScenarios, withContinuations } from "../evidence";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";

const ADVICE_BY_CAUSE: Partial<Record<Halt["cause"], string>> = {
  hang: "Look for a loop that never ends on this input.",
  flood: "Send a message only when something has changed.",
  navigation: "A View must stay in its document, and open links with ui/open-link.",
};

export const responsive: Rule = {
  id: "runtime/responsive",
  level: "error",
  summary: "The View neither hangs, floods the host nor leaves its document.",
  needs: ["answers"],
  async judge(evidence) {
    const { plain, baseline, immediate, handshake } = evidence.suite;
    const ordinary = await withContinuations(evidence, [plain, baseline, ...ordinaryScenarios(evidence)]);
    // The remaining scenarios are played one at a time, since each hang costs seconds and the first is enough to fail the rule.
    for (const scenario of [...ordinary, ...streamingScenarios(evidence), immediate, handshake]) {
      const trace = await evidence.attempt(scenario);
      const halt = haltOf(trace);
      const advice = halt && ADVICE_BY_CAUSE[halt.cause];
      if (!advice || isWhole(trace)) continue;
      const message = `${halt.text} ${trigger(trace, halt)} ${advice}`;
      // A flood may be the View retrying a call that Viewlab withheld. No departure explains a hang or a
      // navigation.
      return fail({ message, trace, event: halt, needs: halt.cause === "flood" ? undefined : [] });
    }
    return pass();
  },
};

function trigger(trace: Trace, halt: TraceEvent): string {
  const [sent, action] = [lastToldBefore(trace, halt), lastActionBefore(trace, halt)?.path.at(-1)];
  if (action) return `This happened when ${narrate(action)}.`;
  if (!sent) return "This happened while the View was starting.";
  return `This happened after ${methodOf(sent)} ${excerpt(paramsOf(sent))}.`;
}
