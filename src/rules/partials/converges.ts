import { isWhole } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { failOnMismatch, settledDiff } from "../comparison";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { describePartials, shrink } from "../shrink";
import { pass } from "../verdict";

const ADVICE = "Redraw everything when tool-input arrives, and cancel any render that a partial started.";

export const converges: Rule = {
  id: "partials/converges",
  level: "error",
  summary: "The final picture is the same with and without streaming.",
  needs: ["code", "result", "answers"],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const { baseline, stream, burst } = evidence.suite;
    const diffOf = (trace: Trace): Promise<string[]> => settledDiff(evidence, baseline, trace);
    const differs = async (trace: Trace): Promise<boolean> =>
      isWhole(trace) && (await diffOf(trace)).length > 0;
    for (const scenario of [burst, stream]) {
      if (!(await differs(await evidence.traceOf(scenario)))) continue;
      const { trace, partials } = await shrink(evidence, scenario, differs);
      const message = `After ${describePartials(partials)} it ends up showing something different (+) than without partials (-). ${ADVICE}`;
      const expected = await evidence.traceOf(baseline);
      return failOnMismatch({ expected, found: trace, diff: await diffOf(trace) }, message);
    }
    return pass();
  },
};
