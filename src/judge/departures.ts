// The one place that decides whether a departure from a real host affects a verdict.
import type { Doubt, Fault } from "../rules/verdict";
import type { Need } from "../trace/departure";
import { between, eventsOf, isPartial, lastActionBefore, lastToldBefore, teardownOf } from "../trace/queries";
import type { EventOf, Trace } from "../trace/trace";

type DepartureEvent = EventOf<"departure">;

/**
 * Whether a fault follows an explorer's action for which Viewlab made up the answer. Such a fault is not
 * reported.
 */
export function followsMadeUpAnswer(
  { trace, event, shownBy = event, needs }: Fault,
  needsOfRule: Need[],
): boolean {
  const action = shownBy && lastActionBefore(trace, shownBy);
  if (!action || action.given) return false;
  const departures = departuresFrom(needs ?? needsOfRule, between(trace, action, shownBy));
  const isOfAsset = ({ affects }: DepartureEvent): boolean =>
    affects.some((need) => ["styles", "images", "fonts"].includes(need));
  const sinceExploring = departuresFrom(needs ?? needsOfRule, between(trace, firstExploring(trace), shownBy));
  // An asset that did not load stays missing for the rest of the mount, so earlier actions count too.
  return departures.length > 0 || sinceExploring.some(isOfAsset);
}

/**
 * Returns a doubt if Viewlab may have caused the fault, by an earlier departure in something that the fault
 * needs.
 */
export function doubtAboutFault(fault: Fault, needsOfRule: Need[]): Doubt | undefined {
  const { trace, event, shownBy = event, expected, needs = needsOfRule } = fault;
  const earlier = departuresFrom(needs, untilExplored(trace)).filter(
    ({ index, since = index }) => since <= (shownBy?.index ?? Infinity),
  );
  const all = [...earlier, ...(expected ? departuresFrom(needs, untilExploringOrTeardown(expected)) : [])];
  // Something that is missing altogether is a likelier cause than a stand-in.
  const departure = all.find(({ missing }) => missing) ?? all[0];
  if (!departure) return undefined;
  // What a View does without any result says nothing about the View.
  const lacksResult = departure.missing && departure.affects.includes("result");
  return {
    message: lacksResult
      ? departure.text
      : `${departure.text}\nThat may be the cause of this: ${fault.message}`,
    reportedBy: ruleBehind(departure, trace),
    suspected: fault,
  };
}

/** Returns a doubt if the View lacked something that the rule needs. A stand-in is good enough for a pass. */
export function doubtAboutPass(trace: Trace, needs: Need[]): Doubt | undefined {
  const call = untilExploringOrTeardown(trace);
  const lastError = eventsOf(call, "error").at(-1)?.index ?? -1;
  // A View that throws on a placeholder has not shown what it does with a result.
  const threwOnStandIn = needs.includes("result")
    ? departuresFrom(["real-result"], call).find(({ index }) => index < lastError)
    : undefined;
  const departure = departuresFrom(needs, call).find(({ missing }) => missing) ?? threwOnStandIn;
  return departure && { message: departure.text, reportedBy: ruleBehind(departure, trace) };
}

function departuresFrom(needs: Need[], trace: Trace): DepartureEvent[] {
  return eventsOf(trace, "departure").filter(({ affects }) => affects.some((need) => needs.includes(need)));
}

function firstExploring(trace: Trace): EventOf<"action"> | undefined {
  return eventsOf(trace, "action").find(({ given }) => !given);
}

function untilExplored(trace: Trace): Trace {
  return between(trace, undefined, firstExploring(trace));
}

/**
 * Returns the Trace up to the start of exploring or teardown. A departure after that only leaves one path
 * untested, and does not affect how the call itself was shown.
 */
function untilExploringOrTeardown(trace: Trace): Trace {
  return between(trace, undefined, firstExploring(trace) ?? teardownOf(trace));
}

/**
 * Names the rule that reports the app's fault behind a departure, if there may be one: a result that the
 * client refuses, or a write that a partial triggered.
 */
function ruleBehind(departure: DepartureEvent, trace: Trace): string | undefined {
  if (departure.affects.includes("result")) return "server/output-schema";
  const provoked = departure.affects.includes("answers") && isPartial(lastToldBefore(trace, departure));
  return provoked ? "partials/no-side-effects" : undefined;
}
