import { variant } from "../../scenarios/variants";
import { describeNode } from "../../trace/picture";
import { pictureEvent, pictureOf } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { tracesOf } from "../evidence";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";
import { matchesContent } from "./matches-content";
import { reported } from "./reported";

export const reachable: Rule = {
  id: "size/reachable",
  level: "warning",
  summary: "In a container that is too low, the rest can be scrolled to.",
  needs: "result",
  explainedBy: [reported, matchesContent],
  async judge(evidence) {
    const { plain, fixed, unbounded } = evidence.suite;
    for (const trace of await tracesOf(evidence, [fixed, plain])) {
      const final = pictureEvent(trace, "final");
      const suspects = final?.picture.nodes.filter(({ cutOff }) => cutOff) ?? [];
      if (!final || suspects.length === 0) continue;

      // What a box also hides when there is room, such as clamped lines, it hides on purpose.
      const roomy =
        pictureOf(await evidence.traceOf(variant(unbounded, "frozen", { frozenFrame: true })), "final")
          ?.nodes ?? [];
      const shownWithRoom = new Set(roomy.filter(({ cutOff }) => !cutOff).map(({ path }) => path));
      const lost = suspects.find(({ cutOff, path }) => cutOff === "frame" || shownWithRoom.has(path));
      if (!lost) continue;
      const message = `In a container of ${final.picture.frameHeight} px, ${excerpt(describeNode(lost))} can be neither seen nor scrolled to. Use overflow: auto where the height is limited.`;
      return failAt(trace, final, message);
    }
    return pass();
  },
};
