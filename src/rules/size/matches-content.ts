import { isBlank } from "../../trace/picture";
import { between, eventsOf, heightReports, pictureOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import { settledDiff } from "../comparison";
import { pictureIn } from "../evidence";
import { withFixedHeight } from "../host-limits";
import type { Evidence, Rule } from "../rule";
import { fail, inapplicable, pass, type Verdict } from "../verdict";
import { clippedScreens } from "./clipped-screens";
import { leftInline, NOT_INLINE, SHOWN_HEIGHTS, TOLERANCE } from "./inline";

/** A scrolling View that is shorter than this counts as collapsed, since nobody designs a pane so short. */
const COLLAPSED_HEIGHT = 120;
const INVISIBLE_HEIGHT = 4;
/** Content that keeps more than this share of its usual height does not count as squeezed. */
const SQUEEZED_SHARE = 2 / 3;
const VIEWPORT_ADVICE =
  "Its height comes from the viewport (100vh, or height: 100%), but a View's viewport is the frame, whose height the host takes from the View's reports. Give it a height in pixels, or let the content set it.";
const STALE_ADVICE = "Report again after every change, and measure the whole document, margins included.";
const NARROW_ADVICE =
  "Content that wraps needs more height in a narrow frame. Report the measured height of the document, and give no fixed height to a box that holds text.";

export const matchesContent: Rule = {
  id: "size/matches-content",
  level: "error",
  summary: "The last reported height neither clips nor collapses the content.",
  needs: ["code", "result", "styles"],
  notUnder: withFixedHeight,
  async judge(evidence) {
    const { plain, unbounded, moves, inline } = evidence.suite;
    const [usual, roomy] = [await evidence.traceOf(inline(plain)), await evidence.traceOf(unbounded)];
    const pinned = echoesFrame(roomy);
    const verdicts = [usual, roomy].map((trace) => judgeTrace(trace, pinned));
    const having = (wanted: Verdict["outcome"]): Verdict | undefined =>
      verdicts.find(({ outcome }) => outcome === wanted);
    return (
      having("fail") ??
      (pinned ? await squeezedByTiming(evidence) : undefined) ??
      failure(judgeTrace(await evidence.traceOf(moves), pinned, moves.setting.container.width)) ??
      (await clippedScreens(evidence)).map(fail)[0] ??
      having("pass") ??
      judgeTrace(usual, pinned)
    );
  },
};

function failure(verdict: Verdict): Verdict | undefined {
  return verdict.outcome === "fail" ? verdict : undefined;
}

/** `narrowWidth` is given for a frame as narrow as a phone's, once the View has passed in a wider one. */
function judgeTrace(trace: Trace, pinned: boolean, narrowWidth?: number): Verdict {
  const event = pictureIn(trace, "final");
  const untilPicture = between(trace, undefined, event);
  if (leftInline(untilPicture)) return NOT_INLINE;
  const reports = heightReports(untilPicture);
  const itReports = narrowWidth ? `In a frame ${narrowWidth} px wide it reports` : "It reports";
  const height = reports.at(-1)?.height;
  if (height === undefined) return inapplicable("It reports no height.");

  const { inkBottom, squeezedHeight, frameHeight } = event.picture;
  if (isBlank(event.picture, pictureOf(trace, "waiting"))) return inapplicable("It shows nothing.");
  if (height <= INVISIBLE_HEIGHT || (height < COLLAPSED_HEIGHT && squeezedHeight > height)) {
    const advice =
      "A height of 100% or 100vh, or content that is positioned absolutely, measures as nothing. Give the View a height in pixels, or let the content set it.";
    return fail({
      message: `${itReports} ${height} px, which collapses its content. ${advice}`,
      trace,
      event,
    });
  }
  // A View may stop at the container's maximum, and scroll from there.
  const capped = frameHeight < height || height >= (maxHeightOf(trace) ?? Infinity);
  if (capped || inkBottom <= height + TOLERANCE) return pass();
  const advice = pinned ? VIEWPORT_ADVICE : narrowWidth ? NARROW_ADVICE : STALE_ADVICE;
  const series = reports
    .slice(-SHOWN_HEIGHTS)
    .map((each) => each.height)
    .join(", ");
  return fail({
    message: `${itReports} ${series} px, but its content ends at ${inkBottom} px. ${advice}`,
    trace,
    event,
  });
}

/** Whether the View answers a change of the frame's height by reporting that same height. */
function echoesFrame(trace: Trace): boolean {
  const nudge = eventsOf(trace, "resize").find(({ cause }) => cause === "nudge");
  const last = nudge && heightReports(between(trace, nudge)).at(-1);
  return !!last && Math.abs(last.height - nudge.height) <= TOLERANCE;
}

/**
 * A View that echoes its frame's height keeps whatever height the frame had when it drew. That depends on how
 * soon the data comes, so early and late delivery are compared.
 */
async function squeezedByTiming(evidence: Evidence): Promise<Verdict | undefined> {
  const { suite } = evidence;
  const [baseline, immediate] = [suite.inline(suite.baseline), suite.inline(suite.immediate)];
  const [expected, trace] = [await evidence.traceOf(baseline), await evidence.traceOf(immediate)];
  const [meant, event] = [pictureIn(expected, "final").picture.frameHeight, pictureIn(trace, "final")];
  const { frameHeight } = event.picture;
  // If the content is the same in the shorter frame, only empty space is lost.
  if (frameHeight > meant * SQUEEZED_SHARE || (await settledDiff(evidence, baseline, trace)).length === 0)
    return undefined;
  const message = `When its data comes at once it stays ${frameHeight} px high, where it otherwise gets ${meant} px. ${VIEWPORT_ADVICE}`;
  return fail({ message, trace, event, expected });
}

function maxHeightOf(trace: Trace): number | undefined {
  return sentBy(trace, "host")
    .map(({ message }) => dig(message, "result", "hostContext", "containerDimensions", "maxHeight"))
    .find((maxHeight) => typeof maxHeight === "number");
}
