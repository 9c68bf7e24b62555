import { narrate } from "../../trace/action";
import { haltOf, isWhole, lastActionBefore, lastToldBefore, methodOf, paramsOf } from "../../trace/queries";
import type { Halt, Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { ordinaryScenarios, streamingScenarios, withContinuations } from "../evidence";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";

const MENDS: Partial<Record<Halt["cause"], string>> = {
  hang: "Look for a loop that this input never lets end.",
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
    const others = [...ordinaryScenarios(evidence), ...streamingScenarios(evidence), immediate, handshake];
    // One at a time, since each hang costs seconds and one is enough.
    for (const scenario of await withContinuations(evidence, [plain, baseline, ...others])) {
      const trace = await evidence.attempt(scenario);
      const halt = haltOf(trace);
      const mend = halt && MENDS[halt.cause];
      if (!mend || isWhole(trace)) continue;
      const message = `${halt.text} ${trigger(trace, halt)} ${mend}`;
      // Only a flood can be the View's way of asking again for what Viewlab withheld.
      return fail({ message, trace, event: halt, needs: halt.cause === "flood" ? undefined : [] });
    }
    return pass();
  },
};

function trigger(trace: Trace, halt: TraceEvent): string {
  const [sent, action] = [lastToldBefore(trace, halt), lastActionBefore(trace, halt)?.path.at(-1)];
  if (action) return `That is when ${narrate(action)}.`;
  if (!sent) return "That was while it started.";
  return `That followed ${methodOf(sent)} ${excerpt(paramsOf(sent))}.`;
}
