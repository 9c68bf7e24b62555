// The ways in which a View visibly fails to cope.
import { busySign } from "../trace/busy";
import { describeNode, isBlank, type PictureNode } from "../trace/picture";
import { pictureEvent, pictureOf } from "../trace/queries";
import type { PictureLabel, Trace, TraceEvent } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import type { Evidence } from "./rule";
import { describeError, errorsOf } from "./thrown";

export interface Symptom {
  event: TraceEvent;
  /** Completes a sentence that starts with "it". */
  text: string;
}

/** The first error that the baseline does not have too. */
export function newError(trace: Trace, baseline: Trace): Symptom | undefined {
  const known = errorsOf(baseline).map(describeError);
  const event = errorsOf(trace).find((error) => !known.includes(describeError(error)));
  return event && { event, text: `throws ${describeError(event)}` };
}

export function blankness(trace: Trace, label: PictureLabel = "later"): Symptom | undefined {
  const event = pictureEvent(trace, label);
  return event && isBlank(event.picture, pictureOf(trace, "waiting"))
    ? { event, text: "shows nothing" }
    : undefined;
}

/** A sign of loading that was there before the result, and has stayed. */
export async function stuckLoading(evidence: Evidence, trace: Trace): Promise<Symptom | undefined> {
  const event = pictureEvent(trace, "later");
  if (!event || !busySign(event.picture, event.picture)) return undefined;
  // Some hosts leave no time between the messages to look.
  const unhurried = pictureOf(trace, "working")
    ? trace
    : await evidence.traceOf(evidence.suite.cancelled.after);
  const sign = busySign(event.picture, pictureOf(unhurried, "waiting"), pictureOf(unhurried, "working"));
  return sign && looksBusy(event, sign);
}

export function looksBusy(event: TraceEvent, sign: PictureNode): Symptom {
  const what = sign.text ? excerpt(describeNode(sign)) : `a spinner or skeleton, ${describeNode(sign)}`;
  return { event, text: `still looks busy: ${what}` };
}
