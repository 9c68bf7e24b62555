import type { Scenario } from "../../scenarios/scenario";
import { busySign, transientBusySign } from "../../trace/busy";
import type { Picture, PictureNode } from "../../trace/picture";
import { pictureEvent, pictureOf } from "../../trace/queries";
import type { PictureLabel, Trace } from "../../trace/trace";
import type { Rule } from "../rule";
import { breakdown, looksBusy, stuckLoading, type Symptom } from "../symptoms";
import { fail, inapplicable, pass } from "../verdict";

export const cancelEndsLoading: Rule = {
  id: "result/cancel-ends-loading",
  level: "warning",
  summary: "A cancelled call does not look as if it were still loading.",
  needs: ["code", "answers"],
  aboutMessages: true,
  notUnder: (host) => !host.cancellation && "This host sends no cancellation.",
  async judge(evidence) {
    const { baseline, cancelled } = evidence.suite;
    const usual = await evidence.traceOf(baseline);
    const mayLookBusy = (label: PictureLabel): boolean => {
      const picture = pictureOf(usual, label);
      return !picture || Boolean(busySign(picture, { waiting: picture }) ?? endedByResult(picture, usual));
    };
    // A cancellation is only worth a mount at a moment when the View looks busy.
    const moments: [string, Scenario | false][] = [
      ["before any input", mayLookBusy("waiting") && cancelled.before],
      ["in mid-stream", evidence.host.partials && cancelled.during],
      ["after the input", mayLookBusy("working") && cancelled.after],
    ];

    let exercised = false;
    for (const [moment, scenario] of moments) {
      if (!scenario) continue;
      const trace = await evidence.attempt(scenario);
      const working = pictureOf(trace, "working");
      exercised ||= Boolean(
        working &&
        (busySign(working, { waiting: pictureOf(trace, "waiting"), working }) ??
          endedByResult(working, usual)),
      );
      const symptom =
        breakdown(trace) ?? (await stuckLoading(evidence, trace)) ?? ignoresCancellation(trace, usual);
      if (!symptom) continue;
      const message = `Cancelled ${moment}, it ${symptom.text}. Handle tool-cancelled, and say that the call was stopped.`;
      return fail({ message, trace, event: symptom.event });
    }
    return exercised ? pass() : inapplicable("It never looks busy.");
  },
};

function endedByResult(picture: Picture, usual: Trace): PictureNode | undefined {
  const before = (["waiting", "working"] as const).flatMap((label) => pictureOf(usual, label) ?? []);
  const after = pictureOf(usual, "later");
  return after && transientBusySign(picture, { before, after });
}

/**
 * Finds an animation or a trailing ellipsis that the usual result removes, and that is still there after the
 * cancellation. That is weak evidence, so it counts only if the View shows no new text.
 */
function ignoresCancellation(trace: Trace, usual: Trace): Symptom | undefined {
  const event = pictureEvent(trace, "later");
  const said = new Set(pictureOf(trace, "working")?.nodes.map(({ text }) => text));
  if (!event || event.picture.nodes.some(({ text }) => text && !said.has(text))) return undefined;
  const sign = endedByResult(event.picture, usual);
  return sign && looksBusy(event, sign);
}
