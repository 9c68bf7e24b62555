import { withoutData } from "../../scenarios/variants";
import { isReply, pictureOf } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { showsData } from "../call-data";
import { settledDiff } from "../comparison";
import { pictureIn } from "../evidence";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";

export const usesData: Rule = {
  id: "result/uses-data",
  level: "note",
  summary: "The input or the result changes what the View shows.",
  needs: ["code", "result", "answers", "real-result"],
  async judge(evidence) {
    const { baseline } = evidence.suite;
    const trace = await evidence.traceOf(baseline);
    const event = pictureIn(trace, "final");
    // If the View shows text that only the input or the result holds, it uses its data, and no control mount is
    // needed.
    const call = withoutAnswers(trace);
    if (showsData(call, event.picture, pictureOf(trace, "waiting"))) return pass();

    const control = await evidence.traceOf(withoutData(baseline));
    if ((await settledDiff(evidence, baseline, control)).length > 0) return pass();
    // The picture diff ignores what changes by itself, and the data may be just there. So the raw nodes are
    // compared too.
    const [withData, without] = [trace, control].map((each) =>
      JSON.stringify(pictureIn(each, "final").picture.nodes),
    );
    if (withData !== without) return pass();
    const message =
      "The View looks the same with and without its input and result. That is right for a game, or for a View that fetches its own data. Otherwise make sure that app.ontoolinput or app.ontoolresult is set before app.connect().";
    return fail({ message, trace, event });
  },
};

function withoutAnswers(trace: Trace): Trace {
  return { ...trace, events: trace.events.filter((event) => event.kind !== "message" || !isReply(event)) };
}
