import { emptied } from "../../scenarios/alterations";
import { methodOf, sentBy } from "../../trace/queries";
import { failOnMismatch, settledDiff } from "../comparison";
import { deliveredResult } from "../evidence";
import type { Rule } from "../rule";
import { failAt, OUR_DOING, pass } from "../verdict";

const ONCE_ONLY = ["ui/message", "ui/open-link", "ui/download-file"];

export const remount: Rule = {
  id: "teardown/remount",
  level: "warning",
  summary: "Mounted again, the View shows the same and repeats no action.",
  needs: "result",
  async judge(evidence) {
    const { baseline, showing } = evidence.suite;
    const original = (await deliveredResult(evidence))?.result;
    const losesData = evidence.host.remountResult === "emptied" && original;
    const trace = await evidence.traceOf({
      ...showing("remount", { result: losesData ? emptied(original) : undefined }),
      remountOf: baseline,
    });

    const first = await evidence.traceOf(baseline);
    const repeated = ONCE_ONLY.flatMap((method) =>
      sentBy(first, "view", method).length > 0 ? sentBy(trace, "view", method) : [],
    )[0];
    if (repeated) {
      const mend = "Act on a click, or remember in the view state that it is done.";
      return failAt(
        trace,
        repeated,
        `Mounted again, it repeats ${methodOf(repeated)}, as it will on every reload of the chat. ${mend}`,
        [],
      );
    }
    const diff = await settledDiff(evidence, baseline, trace);
    if (diff.length === 0) return pass();
    const message = losesData
      ? "This host empties the result on a reload, and the View then shows something else (+) than at first (-). Draw from the input, or keep the data."
      : "Mounted again with the same data, it shows something else (+) than at first (-). Draw from the data, whatever storage holds.";
    return failOnMismatch({ expected: first, found: trace, diff }, message, [...OUR_DOING, "no-result"]);
  },
};
