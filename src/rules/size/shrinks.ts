import { lengthened } from "../../scenarios/alterations";
import { partial, STREAM_MS, wait } from "../../scenarios/steps";
import { variant } from "../../scenarios/variants";
import { wordingOf } from "../../trace/picture";
import { between, heightReports, pictureOf } from "../../trace/queries";
import type { PictureLabel, Trace } from "../../trace/trace";
import { pictureIn } from "../evidence";
import { withFixedHeight } from "../host-limits";
import { changesAmong, summariesOf } from "../partials/summaries";
import type { Rule } from "../rule";
import { fail, inapplicable, pass, type Verdict } from "../verdict";
import { leftInline, NOT_INLINE, SHOWN_HEIGHTS } from "./inline";

/** A few pixels of slack are not worth a warning. */
const SLACK = 16;
const ADVICE = "Measure the content, not scrollHeight or a 100vh box, which are never less than the frame.";

export const shrinks: Rule = {
  id: "size/shrinks",
  level: "warning",
  summary: "The final height depends only on the content, not on earlier sizes or content.",
  needs: ["code", "result", "styles", "images"],
  notUnder: withFixedHeight,
  async judge(evidence) {
    const { baseline, unbounded, moves, shapes, showing, inline } = evidence.suite;
    const usual = await evidence.traceOf(inline(baseline));
    if (leftInline(usual)) return NOT_INLINE;
    if (heightReports(usual).length === 0) return inapplicable("It reports no height.");

    const tall = await evidence.traceOf(unbounded);
    if (differ(usual, "final", tall, "final")) {
      // The baseline scenario also has a maximum height, which a View may rightly use. So the control has none, and
      // differs only in its starting height.
      const low = await evidence.traceOf(
        variant(unbounded, "from-small", { startHeight: baseline.startHeight }),
      );
      const verdict = compare(low, "final", tall, "final", `starts at ${unbounded.startHeight} px`);
      if (verdict) return verdict;
    }

    const moved = await evidence.traceOf(moves);
    const verdict =
      compare(moved, "widened", moved, "returned", "has been in fullscreen") ??
      compare(usual, "final", moved, "widened", "has been narrower");
    const drawsPartials =
      evidence.host.partials && changesAmong(summariesOf(await evidence.traceOf(shapes))).length > 0;
    if (verdict || !drawsPartials) return verdict ?? pass();

    const detour = showing("longer-first", {}, [partial(lengthened(evidence.arguments)), wait(STREAM_MS)]);
    return (
      compare(
        usual,
        "final",
        await evidence.traceOf({ ...inline(detour), reach: "nothing" }),
        "final",
        "has shown more",
      ) ?? pass()
    );
  },
};

/** Whether the same content came to rest at two heights, and leaves empty space at the greater. */
function differ(one: Trace, oneLabel: PictureLabel, other: Trace, otherLabel: PictureLabel): boolean {
  const [expected, actual] = [pictureIn(one, oneLabel).picture, pictureIn(other, otherLabel).picture];
  if (wordingOf(expected).join("") !== wordingOf(actual).join("")) return false;
  const gained = actual.frameHeight - expected.frameHeight;
  // Content that stretches to fill any frame, like a map, has no height of its own.
  const fills =
    actual.frameHeight - actual.inkBottom <= Math.max(0, expected.frameHeight - expected.inkBottom) + SLACK;
  return gained > SLACK && !fills;
}

function compare(
  one: Trace,
  oneLabel: PictureLabel,
  other: Trace,
  otherLabel: PictureLabel,
  history: string,
): Verdict | undefined {
  const event = pictureIn(other, otherLabel);
  if (!differ(one, oneLabel, other, otherLabel)) return undefined;
  const series = heightReports(between(other, undefined, event))
    .slice(-SHOWN_HEIGHTS)
    .map(({ height }) => height)
    .join(", ");
  const heights = `${event.picture.frameHeight} px instead of ${pictureOf(one, oneLabel)?.frameHeight}`;
  const message = `If it ${history}, it ends at ${heights}. It reported ${series} px. ${ADVICE}`;
  return fail({ message, trace: other, event });
}
