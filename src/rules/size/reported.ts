import { rectOf } from "../../trace/picture";
import { methodOf, paramsOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";
import { pictureIn } from "../evidence";
import { withFixedHeight } from "../host-limits";
import type { Evidence, Rule } from "../rule";
import { describeScroller, scrollersIn } from "../scrollers";
import { fail, inapplicable, pass, type Verdict } from "../verdict";
import { leftInline, NOT_INLINE, TOLERANCE } from "./inline";

/** A scroller must hide at least this many pixels to count, since a line or two costs the user little. */
const LEAST_HIDDEN = 60;

export const reported: Rule = {
  id: "size/reported",
  level: "error",
  summary: "A View that outgrows a flexible container reports its size.",
  needs: ["code", "result", "styles"],
  notUnder: withFixedHeight,
  async judge(evidence) {
    const { suite, traceOf } = evidence;
    const trace = await traceOf(suite.inline(suite.plain));
    if (leftInline(trace)) return NOT_INLINE;
    const reports = sentBy(trace, "view", "ui/notifications/size-changed");
    // Whether the height is valid is for protocol/valid-messages to say.
    const reportsHeight = reports.some((report) => dig(paramsOf(report), "height") !== undefined);
    if (reportsHeight) return (await staysThin(evidence, trace, reportsHeight)) ?? pass();

    const final = pictureIn(trace, "final");
    const { inkBottom, frameHeight } = final.picture;
    if (inkBottom <= frameHeight + TOLERANCE) {
      return (
        (await staysThin(evidence, trace, reportsHeight)) ??
        inapplicable("It reports no size, and its content fits the small frame that it was given.")
      );
    }
    const misnamed = sentBy(trace, "view")
      .map(methodOf)
      .find((method) => method?.includes("size") && !method.endsWith("/size-changed"));
    const message =
      `Its content is ${inkBottom} px tall in a frame of ${frameHeight} px, and it reports no height. ` +
      (misnamed ? `Hosts do not know ${excerpt(misnamed)}. ` : "") +
      "Leave the SDK's autoResize on, or send ui/notifications/size-changed from a ResizeObserver.";
    return fail({ message, trace, event: final });
  },
};

/** A View that is pinned to the viewport never overflows: its own scroller hides what the frame has no room for. */
async function staysThin(
  { suite, traceOf }: Evidence,
  trace: Trace,
  reportsHeight: boolean,
): Promise<Verdict | undefined> {
  const event = pictureIn(trace, "final");
  const { frameHeight } = event.picture;
  if (Math.abs(frameHeight - suite.plain.startHeight) > TOLERANCE) return undefined;
  const suspects = scrollersIn(event.picture).filter(
    ({ height, hidden }) => hidden >= Math.max(height, LEAST_HIDDEN),
  );
  if (suspects.length === 0) return undefined;

  // A scroller that is just as short in a tall frame has the height that its author chose.
  const roomy = pictureIn(await traceOf(suite.unbounded), "final").picture;
  const pinned = suspects.find(({ node, height }) => {
    const pane = roomy.nodes.find(({ path }) => path === node.path)?.pane;
    return pane && rectOf(pane.box).height >= height + LEAST_HIDDEN;
  });
  if (!pinned) return undefined;
  const message =
    `It stays a strip of ${frameHeight} px, in which ${describeScroller(pinned)}. ` +
    (reportsHeight
      ? "Its height comes from the viewport (100vh, or height: 100%), so it only reports the height that its frame already has. Inline, give it a height in pixels, or let the content set it."
      : "Its height comes from the viewport (100vh, height: 100% or position: fixed), and it reports no height. Inline, give it a height in pixels or let the content set it, and send ui/notifications/size-changed.");
  return fail({ message, trace, event });
}
