import { pictureEvent } from "../../trace/queries";
import { settledDiff } from "../comparison";
import type { Rule } from "../rule";
import { failAt, OUR_DOING, pass } from "../verdict";
import { noErrors } from "./no-errors";

const MEND = "Redraw wholly from tool-input, and cancel any render that a partial started.";

export const converges: Rule = {
  id: "partials/converges",
  level: "error",
  summary: "The final picture is the same with and without streaming.",
  needs: "result",
  explainedBy: [noErrors],
  async judge(evidence) {
    const { plain, stream, burst } = evidence.suite;
    for (const scenario of [stream, burst]) {
      const trace = await evidence.traceOf(scenario);
      const diff = await settledDiff(evidence, plain, trace);
      if (diff.length === 0) continue;
      const how = scenario === burst ? "a burst of partials" : "the stream";
      const message = [`After ${how} it ends on another picture (+) than without (-). ${MEND}`, ...diff].join(
        "\n",
      );
      return failAt(trace, pictureEvent(trace, "final"), message, [...OUR_DOING, "no-result"]);
    }
    return pass();
  },
};
