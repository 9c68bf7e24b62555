import { variant } from "../../scenarios/variants";
import { failOnMismatch, settledDiff } from "../comparison";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { pass } from "../verdict";

const ADVICE = "Set the handlers, and have all that they need ready, before app.connect().";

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

    // If the View fills its frame, the pictures may differ only because the frames have different heights.
    // size/matches-content judges that, so the scenario is played again at the baseline's height.
    const { frameHeight } = pictureIn(expected, "final").picture;
    if (frameHeight !== pictureIn(found, "final").picture.frameHeight) {
      const asHigh = await evidence.traceOf(variant(immediate, "as-high", { startHeight: frameHeight }));
      if ((await settledDiff(evidence, baseline, asHigh)).length === 0) return pass();
    }
    const message = `Given its data at once after the handshake (+), it ends up showing something different than when the data comes later (-). ${ADVICE}`;
    return failOnMismatch({ expected, found, diff }, message);
  },
};
