import { between, haltOf, lastToldBefore, methodOf, replyTo, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import type { Rule } from "../rule";
import { describeError, doubtsAbout, errorsOf, type Thrown } from "../thrown";
import { failAt, unknown, worst } from "../verdict";

export const noErrors: Rule = {
  id: "runtime/no-errors",
  level: "error",
  summary: "Nothing is thrown or rejected uncaught in an ordinary run.",
  needs: "result",
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    return worst(
      errorsOf(trace).map((error) =>
        followsRejectedHandshake(trace, error)
          ? unknown("It depends on handshake/completes, which fails.")
          : failAt(
              trace,
              error,
              `It throws ${moment(trace, error)}: ${describeError(error)}. Mend it, or catch it and show an error.`,
              doubtsAbout(error),
            ),
      ),
    );
  },
};

function followsRejectedHandshake(trace: Trace, error: Thrown): boolean {
  if (haltOf(trace)?.cause !== "no-handshake") return false;
  const earlier = between(trace, undefined, error);
  const requests = ["ui/initialize", "initialize"].flatMap((method) => sentBy(earlier, "view", method));
  return requests.some((request) => "error" in Object(replyTo(earlier, request)?.message));
}

function moment(trace: Trace, error: Thrown): string {
  const last = lastToldBefore(trace, error);
  return last ? `after ${excerpt(methodOf(last))}` : "while it starts";
}
