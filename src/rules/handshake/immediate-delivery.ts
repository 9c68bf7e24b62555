import { failOnMismatch, settledDiff } from "../comparison";
import type { Rule } from "../rule";
import { OUR_DOING, pass } from "../verdict";

const MEND = "Set the handlers, and have all that they need ready, before app.connect().";

export const immediateDelivery: Rule = {
  id: "handshake/immediate-delivery",
  level: "error",
  summary: "Data that arrives the instant the handshake ends is shown like data that comes later.",
  needs: "result",
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.immediate);
    const diff = await settledDiff(evidence, evidence.suite.baseline, trace);
    if (diff.length === 0) return pass();
    const message = `Given its data at once (+), it ends on another picture than when given it later (-). ${MEND}`;
    const expected = await evidence.traceOf(evidence.suite.baseline);
    return failOnMismatch({ expected, found: trace, diff }, message, [...OUR_DOING, "no-result"]);
  },
};
