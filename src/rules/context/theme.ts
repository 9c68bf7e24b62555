import { failOnMismatch, settledDiff } from "../comparison";
import { withoutContextChanges } from "../host-limits";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { followsColourScheme } from "./colour-scheme";

const ADVICE = "Apply the context with one function, after connecting and on every host-context-changed.";

export const theme: Rule = {
  id: "context/theme",
  level: "warning",
  summary: "If the View has a dark theme, it follows the host's theme, at the start and after a switch.",
  needs: ["code", "result", "answers"],
  notUnder: withoutContextChanges,
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.switched);
    // A chart that is rebuilt for the new theme may come out a few pixels smaller.
    const diff = await settledDiff(evidence, evidence.suite.dark, trace, { ignoreSizes: true });
    if (diff.length === 0) {
      const fault = await followsColourScheme(evidence, trace);
      return fault ? fail(fault) : pass();
    }
    const message = `Switched to dark (+), it looks different than when it starts dark (-). ${ADVICE}`;
    const expected = await evidence.traceOf(evidence.suite.dark);
    return failOnMismatch({ expected, found: trace, diff }, message);
  },
};
