import { variant } from "../../scenarios/variants";
import { failOnMismatch, settledDiff } from "../comparison";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { pass } from "../verdict";

const MEND = "Set the handlers, and have all that they need ready, before app.connect().";

export const immediateDelivery: Rule = {
  id: "handshake/immediate-delivery",
  level: "error",
  summary: "Data that arrives the instant the handshake ends is shown like data that comes later.",
  needs: ["code", "result", "answers"],
  async judge(evidence) {
    const { baseline, immediate } = evidence.suite;
    const [expected, found] = [await evidence.traceOf(baseline), await evidence.traceOf(immediate)];
    const diff = await settledDiff(evidence, baseline, found);
    if (diff.length === 0) return pass();

    // A View that fills its frame may only have met a frame of another height, which is for size/matches-content.
    const { frameHeight } = pictureIn(expected, "final").picture;
    if (frameHeight !== pictureIn(found, "final").picture.frameHeight) {
      const asHigh = await evidence.traceOf(variant(immediate, "as-high", { startHeight: frameHeight }));
      if ((await settledDiff(evidence, baseline, asHigh)).length === 0) return pass();
    }
    const message = `Given its data at once (+), it ends on another picture than when given it later (-). ${MEND}`;
    return failOnMismatch({ expected, found, diff }, message);
  },
};
