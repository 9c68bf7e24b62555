import { variant } from "../../scenarios/variants";
import { describeNode } from "../../trace/picture";
import { excerpt } from "../../values/excerpt";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";

export const reachable: Rule = {
  id: "size/reachable",
  level: "warning",
  summary: "In a container that is too short, the user can scroll to the rest of the content.",
  needs: ["code", "result", "answers", "styles"],
  async judge(evidence) {
    const { plain, fixed, unbounded } = evidence.suite;
    for (const scenario of [fixed, plain]) {
      const trace = await evidence.traceOf(scenario);
      const final = pictureIn(trace, "final");
      const suspects = final.picture.nodes.filter(({ cutOff }) => cutOff);
      if (suspects.length === 0) continue;

      // If a box hides the same text in a tall frame too, as with clamped lines, it hides that text on purpose.
      const control = await evidence.traceOf(variant(unbounded, "frozen", { frozenFrame: true }));
      const roomy = pictureIn(control, "final").picture.nodes;
      const shownWithRoom = new Set(roomy.filter(({ cutOff }) => !cutOff).map(({ path }) => path));
      const lost = suspects.find(({ cutOff, path }) => cutOff === "frame" || shownWithRoom.has(path));
      if (!lost) continue;
      const message = `In a container of ${final.picture.frameHeight} px, ${excerpt(describeNode(lost))} can be neither seen nor scrolled to. Use overflow: auto where the height is limited.`;
      return fail({ message, trace, event: final });
    }
    return pass();
  },
};
