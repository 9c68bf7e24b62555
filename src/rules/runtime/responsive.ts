import {
  between,
  eventsOf,
  haltOf,
  isAltered,
  lastToldBefore,
  methodOf,
  paramsOf,
} from "../../trace/queries";
import type { Halt, Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { allTraces } from "../evidence";
import type { Rule } from "../rule";
import { failAt, worst } from "../verdict";

const MENDS: Partial<Record<Halt["cause"], string>> = {
  hang: "Look for a loop that this input never lets end.",
  flood: "Send a message only when something has changed.",
  navigation: "A View must stay in its document, and open links with ui/open-link.",
};

export const responsive: Rule = {
  id: "runtime/responsive",
  level: "error",
  summary: "The View neither hangs, floods the host nor leaves its document.",
  needs: "runs",
  last: true,
  async judge(evidence) {
    const failures = (await allTraces(evidence)).flatMap((trace) => {
      const halt = haltOf(trace);
      const mend = halt && MENDS[halt.cause];
      if (!mend || (halt.cause === "navigation" && eventsOf(trace, "click").length > 0)) return [];
      // Retrying a refusal at once is for protocol/survives-refusal.
      if (halt.cause === "flood" && isAltered(trace)) return [];
      const doubts = halt.cause === "flood" ? (["withheld", "network"] as const) : [];
      return failAt(trace, halt, `${halt.text} ${trigger(trace, halt)} ${mend}`, [...doubts]);
    });
    return worst(failures.slice(0, 1));
  },
};

function trigger(trace: Trace, halt: TraceEvent): string {
  const sent = lastToldBefore(trace, halt);
  const click = eventsOf(between(trace, undefined, halt), "click").at(-1);
  if (click) return `That followed a click on ${click.target}.`;
  if (!sent) return "That was while it started.";
  return `That followed ${methodOf(sent)} ${excerpt(paramsOf(sent))}.`;
}
