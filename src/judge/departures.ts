// The one place that decides whether a departure from a real host touches a verdict.
import type { Doubt, Fault } from "../rules/verdict";
import type { Need } from "../trace/departure";
import { between, eventsOf, isPartial, lastActionBefore, lastToldBefore, teardownOf } from "../trace/queries";
import type { EventOf, Trace } from "../trace/trace";

type DepartureEvent = EventOf<"departure">;

/** Whether it follows an action of the explorer's to which Viewlab had to make up the answer. It is then no finding. */
export function liesBeyondExplored(
  { trace, event, shownBy = event, needs }: Fault,
  needsOfRule: Need[],
): boolean {
  const action = shownBy && lastActionBefore(trace, shownBy);
  if (!action || action.given) return false;
  const departures = departuresFrom(needs ?? needsOfRule, between(trace, action, shownBy));
  const isOfAsset = ({ affects }: DepartureEvent): boolean =>
    affects.some((need) => ["styles", "images", "fonts"].includes(need));
  const sinceExploring = departuresFrom(needs ?? needsOfRule, between(trace, firstExploring(trace), shownBy));
  // An asset that did not load stays away for the rest of the mount.
  return departures.length > 0 || sinceExploring.some(isOfAsset);
}

/** A fault may be Viewlab's doing if something that it rests on was not as in a real host by then. */
export function doubtAboutFault(fault: Fault, needsOfRule: Need[]): Doubt | undefined {
  const { trace, event, shownBy = event, expected, needs = needsOfRule } = fault;
  const earlier = departuresFrom(needs, untilExplored(trace)).filter(
    ({ index, since = index }) => since <= (shownBy?.index ?? Infinity),
  );
  const all = [...earlier, ...(expected ? departuresFrom(needs, untilUserActs(expected)) : [])];
  // What is missing altogether is the likelier cause.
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

/** A pass says nothing if the View had to do without something that the rule needs. A stand-in will do. */
export function doubtAboutPass(trace: Trace, needs: Need[]): Doubt | undefined {
  const call = untilUserActs(trace);
  const lastError = eventsOf(call, "error").at(-1)?.index ?? -1;
  // A View that throws on a placeholder has not shown what it does with a result.
  const choked = needs.includes("result")
    ? departuresFrom(["real-result"], call).find(({ index }) => index < lastError)
    : undefined;
  const departure = departuresFrom(needs, call).find(({ missing }) => missing) ?? choked;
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

/** What the explorer or teardown leads to is a path that was not followed, which takes nothing from the call itself. */
function untilUserActs(trace: Trace): Trace {
  return between(trace, undefined, firstExploring(trace) ?? teardownOf(trace));
}

/** Some departures answer a fault of the app: a result that the client refuses, or a write that a partial set off. */
function ruleBehind(departure: DepartureEvent, trace: Trace): string | undefined {
  if (departure.affects.includes("result")) return "server/output-schema";
  const provoked = departure.affects.includes("answers") && isPartial(lastToldBefore(trace, departure));
  return provoked ? "partials/no-side-effects" : undefined;
}
