import { immediateDelivery } from "../handshake/immediate-delivery";
import type { Rule } from "../rule";
import { noErrors } from "../runtime/no-errors";
import { blankness, stuckLoading } from "../symptoms";
import { failAt, OUR_DATA, OUR_DOING, pass } from "../verdict";

const MEND =
  "See that it handles tool-input or tool-result, reads the fields that they really have, and ends its loading state.";

export const renders: Rule = {
  id: "result/renders",
  level: "error",
  summary: "After input and result the View shows something, and has stopped loading.",
  needs: "result",
  explainedBy: [noErrors, immediateDelivery],
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.plain);
    const symptom = (await stuckLoading(evidence, trace)) ?? blankness(trace);
    return symptom
      ? failAt(trace, symptom.event, `Long after the result, it ${symptom.text}. ${MEND}`, [
          ...OUR_DOING,
          ...OUR_DATA,
        ])
      : pass();
  },
};
