import type { Trace } from "../../trace/trace";
import { failOnMismatch, settledDiff } from "../comparison";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { describePartials, shrink } from "../shrink";
import { OUR_DOING, pass } from "../verdict";
import { keepsUp } from "./keeps-up";
import { noErrors } from "./no-errors";

const MEND = "Redraw wholly from tool-input, and cancel any render that a partial started.";

export const converges: Rule = {
  id: "partials/converges",
  level: "error",
  summary: "The final picture is the same with and without streaming.",
  needs: "result",
  notUnder: withoutStreaming,
  explainedBy: [noErrors, keepsUp],
  async judge(evidence) {
    const { baseline, stream, burst } = evidence.suite;
    const diffOf = (trace: Trace): Promise<string[]> => settledDiff(evidence, baseline, trace);
    const differs = async (trace: Trace): Promise<boolean> => (await diffOf(trace)).length > 0;
    for (const scenario of [burst, stream]) {
      if (!(await differs(await evidence.traceOf(scenario)))) continue;
      const { trace, partials } = await shrink(evidence, scenario, differs);
      const message = `After ${describePartials(partials)} it ends on another picture (+) than without partials (-). ${MEND}`;
      const expected = await evidence.traceOf(baseline);
      return failOnMismatch({ expected, found: trace, diff: await diffOf(trace) }, message, [
        ...OUR_DOING,
        "no-result",
      ]);
    }
    return pass();
  },
};
