import type { Scenario } from "../../scenarios/scenario";
import { busySign } from "../../trace/busy";
import { pictureOf } from "../../trace/queries";
import type { PictureLabel } from "../../trace/trace";
import type { Rule } from "../rule";
import { stuckLoading } from "../symptoms";
import { failAt, inapplicable, pass } from "../verdict";
import { renders } from "./renders";

export const cancelEndsLoading: Rule = {
  id: "result/cancel-ends-loading",
  level: "warning",
  summary: "A cancelled call does not look as if it were still loading.",
  needs: "runs",
  notUnder: (host) => !host.cancellation && "This host sends no cancellation.",
  explainedBy: [renders],
  async judge(evidence) {
    const { baseline, cancelled } = evidence.suite;
    const usual = await evidence.traceOf(baseline);
    const mayLookBusy = (label: PictureLabel): boolean => {
      const picture = pictureOf(usual, label);
      return !picture || busySign(picture, picture) !== undefined;
    };
    // Only a state that looks busy is worth a mount.
    const moments: [string, Scenario | false][] = [
      ["before any input", mayLookBusy("waiting") && cancelled.before],
      ["in mid-stream", evidence.host.partials && cancelled.during],
      ["after the input", mayLookBusy("working") && cancelled.after],
    ];

    let exercised = false;
    for (const [moment, scenario] of moments) {
      if (!scenario) continue;
      const trace = await evidence.traceOf(scenario);
      const working = pictureOf(trace, "working");
      exercised ||= Boolean(working && busySign(working, pictureOf(trace, "waiting"), working));
      const symptom = await stuckLoading(evidence, trace);
      if (symptom)
        return failAt(
          trace,
          symptom.event,
          `Cancelled ${moment}, it ${symptom.text}. Handle tool-cancelled, and say that the call was stopped.`,
        );
    }
    return exercised ? pass() : inapplicable("It never looks busy.");
  },
};
