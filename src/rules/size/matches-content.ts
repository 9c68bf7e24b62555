import { isBlank } from "../../trace/picture";
import { between, heightReports, pictureEvent, pictureOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import { tracesOf } from "../evidence";
import { withFixedHeight } from "../host-limits";
import type { Rule } from "../rule";
import { failAt, inapplicable, pass, worst, type Verdict } from "../verdict";
import { leftInline, NOT_INLINE, SHOWN_HEIGHTS, TOLERANCE } from "./inline";
import { settles } from "./settles";

/** Nobody designs a scrolling pane this low. */
const COLLAPSED_HEIGHT = 120;
const INVISIBLE_HEIGHT = 4;

export const matchesContent: Rule = {
  id: "size/matches-content",
  level: "error",
  summary: "The last reported height neither clips nor collapses the content.",
  needs: "result",
  notUnder: withFixedHeight,
  explainedBy: [settles],
  async judge(evidence) {
    const verdicts = (await tracesOf(evidence, [evidence.suite.plain, evidence.suite.unbounded])).map(
      judgeRun,
    );
    return verdicts.find(({ outcome }) => outcome === "fail") ?? worst(verdicts);
  },
};

function judgeRun(trace: Trace): Verdict {
  if (leftInline(trace)) return NOT_INLINE;
  const final = pictureEvent(trace, "final");
  const report = final && heightReports(between(trace, undefined, final)).at(-1);
  if (!report) return inapplicable("It reports no height.");

  const { height } = report;
  const { inkBottom, squeezedHeight, frameHeight } = final.picture;
  if (isBlank(final.picture, pictureOf(trace, "waiting"))) return inapplicable("It shows nothing.");
  if (height <= INVISIBLE_HEIGHT || (height < COLLAPSED_HEIGHT && squeezedHeight > height)) {
    const mend =
      "A percentage height measures as nothing: give the View a height in pixels, or let the content set it.";
    return failAt(trace, final, `It reports ${height} px, which collapses its content. ${mend}`);
  }
  // A View may stop at the container's maximum, and scroll from there.
  const capped = frameHeight < height || height >= (maxHeightOf(trace) ?? Infinity);
  if (capped || inkBottom <= height + TOLERANCE) return pass();
  const mend = "Report again after every change, and measure the whole document, margins included.";
  const series = heightReports(trace)
    .slice(-SHOWN_HEIGHTS)
    .map((each) => each.height)
    .join(", ");
  return failAt(trace, final, `It reports ${series} px, but its content ends at ${inkBottom} px. ${mend}`);
}

function maxHeightOf(trace: Trace): number | undefined {
  return sentBy(trace, "host")
    .map(({ message }) => dig(message, "result", "hostContext", "containerDimensions", "maxHeight"))
    .find((maxHeight) => typeof maxHeight === "number");
}
