// The ways in which a View visibly fails to cope.
import { busySign } from "../trace/busy";
import { describeNode, isBlank, type PictureNode } from "../trace/picture";
import { haltOf, pictureEvent, pictureOf } from "../trace/queries";
import type { Halt, PictureLabel, Trace, TraceEvent } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import { dataMatcher } from "./call-data";
import type { Evidence } from "./rule";
import { describeError, errorsOf } from "./thrown";

export interface Symptom {
  event: TraceEvent;
  /** Completes a sentence that starts with "it". */
  text: string;
}

const BREAKDOWNS: Partial<Record<Halt["cause"], string>> = {
  hang: "hangs",
  flood: "retries at once and without end, which floods the host",
};

/** The first error in `trace` that does not also occur in `baseline`. */
export function newError(trace: Trace, baseline: Trace): Symptom | undefined {
  const known = errorsOf(baseline).map(describeError);
  const event = errorsOf(trace).find((error) => !known.includes(describeError(error)));
  return event && { event, text: `throws ${describeError(event)}` };
}

/** A hang, or a flood of requests. */
export function breakdown(trace: Trace): Symptom | undefined {
  const event = haltOf(trace);
  const text = event && !event.seenIn && BREAKDOWNS[event.cause];
  return text ? { event, text } : undefined;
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
  if (!event || !busySign(event.picture, { waiting: event.picture })) return undefined;
  // Some hosts leave no time between the messages to take a picture.
  const unhurried = pictureOf(trace, "working")
    ? trace
    : await evidence.traceOf(evidence.suite.cancelled.after);
  const sign = busySign(event.picture, {
    waiting: pictureOf(unhurried, "waiting"),
    working: pictureOf(unhurried, "working"),
    isData: dataMatcher(trace),
  });
  return sign && looksBusy(event, sign);
}

export function looksBusy(event: TraceEvent, sign: PictureNode): Symptom {
  const node = excerpt(describeNode(sign));
  const textless =
    sign.activity === "declared"
      ? `${node} has aria-busy, or is a progress bar without a value`
      : `a spinner or skeleton, ${node}`;
  const what = sign.text ? node : textless;
  return { event, text: `still looks busy: ${what}` };
}
