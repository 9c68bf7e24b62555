import { MAX_FRAME_HEIGHT } from "../../scenarios/scenario";
import { between, eventsOf, heightReports } from "../../trace/queries";
import type { Rule } from "../rule";
import { failAt, inapplicable, pass } from "../verdict";
import { leftInline, NOT_INLINE } from "./inline";

/** A sound View answers a nudge with nothing, or with its height once or twice. */
const MAX_CHANGES = 7;
const SHOWN_HEIGHTS = 6;
const MEND =
  "Let the content set the height: no 100vh or height: 100% with margins, padding or an offset on top.";

export const settles: Rule = {
  id: "size/settles",
  level: "error",
  summary: "With each report applied, the height comes to rest.",
  needs: "result",
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.unbounded);
    if (leftInline(trace)) return NOT_INLINE;
    const nudge = eventsOf(trace, "resize").find(({ cause }) => cause === "nudge");
    if (!nudge || heightReports(trace).length === 0) return inapplicable("It reports no height.");

    const changes = heightReports(between(trace, nudge)).filter(
      ({ height }, index, all) => height !== all[index - 1]?.height,
    );
    const heights = [nudge.height, ...changes.map(({ height }) => height)];
    const ranOffTheScale = changes.length > 1 && Math.max(...heights) > MAX_FRAME_HEIGHT;
    if (changes.length <= MAX_CHANGES && !ranOffTheScale) return pass();

    const series = heights.slice(0, SHOWN_HEIGHTS).join(", ");
    return failAt(
      trace,
      changes[0]?.event,
      `Its height ${trend(heights)} without end: ${series}, … px. ${MEND}`,
    );
  },
};

function trend(heights: number[]): string {
  const steps = heights.slice(2).map((height, index) => height - (heights[index + 1] ?? height));
  if (steps.every((step) => step > 0)) return "grows";
  return steps.every((step) => step < 0) ? "creeps down" : "swings";
}
