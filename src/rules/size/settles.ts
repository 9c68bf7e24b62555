import { MAX_FRAME_HEIGHT } from "../../scenarios/scenario";
import { variant } from "../../scenarios/variants";
import type { Picture } from "../../trace/picture";
import { between, eventsOf, heightReports, pictureOf, type HeightReport } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { withFixedHeight } from "../host-limits";
import type { Rule } from "../rule";
import { fail, inapplicable, pass } from "../verdict";
import { leftInline, NOT_INLINE, SHOWN_HEIGHTS } from "./inline";

/** When the host nudges the frame's height, a sound View reports nothing, or reports its height once or twice. */
const MAX_CHANGES = 7;

const ADVICE =
  "Let the content set the height. Do not add margins, padding or an offset to 100vh or height: 100%, since each report then changes the next.";

export const settles: Rule = {
  id: "size/settles",
  level: "error",
  summary: "With each report applied, the height comes to rest.",
  needs: ["code", "result", "styles"],
  notUnder: withFixedHeight,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.unbounded);
    if (leftInline(trace)) return NOT_INLINE;
    const nudge = eventsOf(trace, "resize").find(({ cause }) => cause === "nudge");
    if (!nudge || heightReports(trace).length === 0) return inapplicable("It reports no height.");

    const changes = changesAfterNudge(trace);
    const heights = [nudge.height, ...changes.map(({ height }) => height)];
    const ranOffTheScale = changes.length > 1 && Math.max(...heights) > MAX_FRAME_HEIGHT;
    if (changes.length <= MAX_CHANGES && !ranOffTheScale) return pass();

    // A live log keeps growing too. Unlike a feedback loop, it also grows in a frame that is never resized, and
    // gains content.
    const frozen = await traceOf(variant(suite.unbounded, "frozen", { frozenFrame: true }));
    const [before = 0, after = 0] = [pictureOf(frozen, "final"), pictureOf(frozen, "later")].map(amountOf);
    if (after > before && changesAfterNudge(frozen).length >= changes.length / 2)
      return pass("Its height follows content that keeps coming.");

    const series = heights.slice(0, SHOWN_HEIGHTS).join(", ");
    const message = `Its height ${trend(heights)} without end: ${series}, … px. ${ADVICE}`;
    return fail({ message, trace, event: changes[0]?.event });
  },
};

function changesAfterNudge(trace: Trace): HeightReport[] {
  const nudge = eventsOf(trace, "resize").find(({ cause }) => cause === "nudge");
  return heightReports(between(trace, nudge)).filter(
    ({ height }, index, all) => height !== all[index - 1]?.height,
  );
}

function amountOf(picture: Picture | undefined): number {
  return picture?.nodes.reduce((sum, { text }) => sum + 1 + text.length, 0) ?? 0;
}

function trend(heights: number[]): string {
  const steps = heights.slice(2).map((height, index) => height - (heights[index + 1] ?? height));
  if (steps.every((step) => step > 0)) return "grows";
  return steps.every((step) => step < 0) ? "creeps down" : "swings";
}
