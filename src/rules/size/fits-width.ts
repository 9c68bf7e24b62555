import { describeNode } from "../../trace/picture";
import { excerpt } from "../../values/excerpt";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { TOLERANCE } from "./inline";

export const fitsWidth: Rule = {
  id: "size/fits-width",
  level: "warning",
  summary: "The page does not overflow sideways on a phone.",
  needs: ["code", "result", "answers", "styles", "images", "fonts"],
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.moves);
    const final = pictureIn(trace, "final");
    if (final.picture.overflowWidth <= TOLERANCE) return pass();
    const frameWidth = suite.moves.setting.container.width;
    const width = frameWidth + final.picture.overflowWidth;
    const culprit = final.picture.nodes.find(({ path }) => path === final.picture.furthest);
    const furthest = culprit ? ` Furthest out is ${excerpt(describeNode(culprit))}.` : "";
    const message = `In a frame of ${frameWidth} px the page is ${width} px wide.${furthest} Use max-width, let text wrap, and give a wide table a scroller of its own.`;
    return fail({ message, trace, event: final });
  },
};
