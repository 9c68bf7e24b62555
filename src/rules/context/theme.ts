import { failOnMismatch, settledDiff } from "../comparison";
import { withoutContextChanges } from "../host-limits";
import type { Rule } from "../rule";
import { pass } from "../verdict";

const MEND = "Apply the context with one function, after connecting and on every host-context-changed.";

export const theme: Rule = {
  id: "context/theme",
  level: "warning",
  summary: "Switching to the dark theme gives the same picture as starting in it.",
  needs: ["code", "result", "answers"],
  notUnder: withoutContextChanges,
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.switched);
    // A chart that is rebuilt for the new theme may come out a few pixels smaller.
    const diff = await settledDiff(evidence, evidence.suite.dark, trace, { ignoreSizes: true });
    if (diff.length === 0) return pass();
    const message = `Switched to dark (+), it looks different than when it starts dark (-). ${MEND}`;
    const expected = await evidence.traceOf(evidence.suite.dark);
    return failOnMismatch({ expected, found: trace, diff }, message);
  },
};
