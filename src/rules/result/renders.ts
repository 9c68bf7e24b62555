import { excerpt } from "../../recording/json";
import { busySign } from "../../trace/busy";
import { describeNode, isBlank } from "../../trace/picture";
import { pictureEvent, pictureOf } from "../../trace/queries";
import type { Rule } from "../rule";
import { noErrors } from "../runtime/no-errors";
import { failAt, OUR_DATA, OUR_DOING, pass } from "../verdict";

const MEND = "Draw when tool-input or tool-result arrives, with handlers that are set before app.connect().";

export const renders: Rule = {
  id: "result/renders",
  level: "error",
  summary: "After input and result the View shows something, and has stopped loading.",
  needs: "result",
  explainedBy: [noErrors],
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    const [before, final] = [pictureOf(trace, "waiting"), pictureEvent(trace, "later")];
    if (!final) return pass();

    const busy = busySign(final.picture, before);
    if (!busy && !isBlank(final.picture, before)) return pass();
    const symptom = busy ? `it still looks busy: ${excerpt(describeNode(busy))}` : "nothing is visible";
    return failAt(trace, final, `Long after the result, ${symptom}. ${MEND}`, [...OUR_DOING, ...OUR_DATA]);
  },
};
