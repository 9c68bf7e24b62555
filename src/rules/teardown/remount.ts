import { emptied } from "../../scenarios/alterations";
import { methodOf, sentBy } from "../../trace/queries";
import { failOnMismatch, settledDiff } from "../comparison";
import { resultIn } from "../evidence";
import type { Rule } from "../rule";
import { fail, failIfAny } from "../verdict";
import { forgottenForm } from "./forgotten-form";

const ONCE_ONLY = ["ui/message", "ui/open-link", "ui/download-file"];

export const remount: Rule = {
  id: "teardown/remount",
  level: "warning",
  summary: "Mounted again, the View shows the same and repeats no action.",
  needs: ["code", "result", "answers"],
  async judge(evidence) {
    const { baseline, remount, showing } = evidence.suite;
    const first = await evidence.traceOf(baseline);
    const original = resultIn(first);
    const losesData = evidence.host.remountResult === "emptied" && original;
    const trace = await evidence.traceOf(
      losesData ? { ...showing(remount.name, { result: emptied(original) }), remounts: true } : remount,
    );

    const repeated = ONCE_ONLY.flatMap((method) =>
      sentBy(first, "view", method).length > 0 ? sentBy(trace, "view", method) : [],
    )[0];
    if (repeated) {
      const advice = "Send it only when the user clicks, or record in the view state that it was sent.";
      const message = `Mounted again, it repeats ${methodOf(repeated)}, as it will on every reload of the chat. ${advice}`;
      return fail({ message, trace, event: repeated, needs: [] });
    }
    const diff = await settledDiff(evidence, baseline, trace);
    if (diff.length === 0) return failIfAny([(await forgottenForm(evidence)) ?? []].flat());
    const message = losesData
      ? "This host empties the result on a reload, and the View then shows something else (+) than at first (-). Draw from the input, or keep the data."
      : "Mounted again with the same data, it shows something else (+) than at first (-). Draw from the input and the result, regardless of what an earlier mount left in storage.";
    return failOnMismatch({ expected: first, found: trace, diff }, message);
  },
};
