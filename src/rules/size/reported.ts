import { methodOf, paramsOf, sentBy } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";
import { pictureIn } from "../evidence";
import { withFixedHeight } from "../host-limits";
import type { Rule } from "../rule";
import { fail, inapplicable, pass } from "../verdict";
import { leftInline, NOT_INLINE, TOLERANCE } from "./inline";

export const reported: Rule = {
  id: "size/reported",
  level: "error",
  summary: "A View that outgrows a flexible container reports its size.",
  needs: ["code", "result", "styles"],
  notUnder: withFixedHeight,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.inline(suite.plain));
    if (leftInline(trace)) return NOT_INLINE;
    const reports = sentBy(trace, "view", "ui/notifications/size-changed");
    // Whether the height is valid is for protocol/valid-messages to say.
    if (reports.some((report) => dig(paramsOf(report), "height") !== undefined)) return pass();

    const final = pictureIn(trace, "final");
    if (final.picture.inkBottom <= final.picture.frameHeight + TOLERANCE) {
      return inapplicable("It reports no size, and its content fits the small frame that it was given.");
    }
    const { inkBottom, frameHeight } = final.picture;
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
