import { excerpt } from "../values/excerpt";
import { dig, isObject, stringAt } from "../values/json";
import type { Picture } from "./picture";
import type { Place } from "./place";
import type { EventOf, Party, PictureLabel, Trace, TraceEvent } from "./trace";

export type MessageEvent = EventOf<"message">;
type Position = Pick<TraceEvent, "index">;

export function eventsOf<Kind extends TraceEvent["kind"]>(trace: Trace, kind: Kind): EventOf<Kind>[] {
  return trace.events.filter((event): event is EventOf<Kind> => event.kind === kind);
}

/** The part of a Trace strictly between two events. An end that is missing is open. */
export function between(trace: Trace, start?: Position, end?: Position): Trace {
  const [after, before] = [start?.index ?? -1, end?.index ?? Infinity];
  return { ...trace, events: trace.events.filter(({ index }) => index > after && index < before) };
}

export function methodOf(event: MessageEvent): string | undefined {
  return stringAt(event.message, "method");
}

export function paramsOf(event: MessageEvent): unknown {
  return dig(event.message, "params");
}

export function isRequest(event: MessageEvent): boolean {
  return methodOf(event) !== undefined && dig(event.message, "id") !== undefined;
}

export function isReply({ message }: MessageEvent): boolean {
  return isObject(message) && "id" in message && !("method" in message);
}

export function sentBy(trace: Trace, from: Party, method?: string): MessageEvent[] {
  return eventsOf(trace, "message").filter(
    (event) => event.from === from && (method === undefined || methodOf(event) === method),
  );
}

export function replyTo(trace: Trace, request: MessageEvent): MessageEvent | undefined {
  const id = dig(request.message, "id");
  return sentBy(trace, request.to).find(
    (event) =>
      event.index > request.index &&
      event.to === request.from &&
      isReply(event) &&
      dig(event.message, "id") === id,
  );
}

/**
 * Among requests for the same thing, finds the last round of the first one. A request is repeated for as long
 * as the server answers `input_required`. Later requests come from other callers, and may still be
 * unanswered.
 */
export function finalRound(trace: Trace, requests: MessageEvent[]): MessageEvent | undefined {
  const asksForInput = (request: MessageEvent): boolean =>
    dig(replyTo(trace, request)?.message, "result", "resultType") === "input_required";
  return requests.find((request) => !asksForInput(request)) ?? requests.at(-1);
}

/** The last request or notification that the View got before an event. None while it is still starting. */
export function lastToldBefore(trace: Trace, end: Position): MessageEvent | undefined {
  const last = sentBy(between(trace, undefined, end), "host").findLast(
    (event) => event.to === "view" && methodOf(event),
  );
  return last && !methodOf(last)?.includes("sandbox") ? last : undefined;
}

/** The place in the app's code that an event is about, if it has one. */
export function placeAt(trace: Trace | undefined, index = -1): Place | undefined {
  const event = trace?.events[index];
  return event && "place" in event ? event.place : undefined;
}

export function isPartial(event: TraceEvent | undefined): boolean {
  return (
    event?.kind === "message" &&
    event.from === "host" &&
    methodOf(event) === "ui/notifications/tool-input-partial"
  );
}

export function partialsOf(trace: Trace): MessageEvent[] {
  return eventsOf(trace, "message").filter(isPartial);
}

export function teardownOf(trace: Trace): MessageEvent | undefined {
  return sentBy(trace, "host", "ui/resource-teardown")[0];
}

/** The part of a Trace that a real host would see, since it removes the View once teardown is answered. */
export function whileMounted(trace: Trace): Trace {
  const teardown = teardownOf(trace);
  return between(trace, undefined, teardown && replyTo(trace, teardown));
}

export function pictureEvent(trace: Trace, label: PictureLabel): EventOf<"picture"> | undefined {
  return eventsOf(trace, "picture").find((event) => event.label === label);
}

export function pictureOf(trace: Trace, label: PictureLabel): Picture | undefined {
  return pictureEvent(trace, label)?.picture;
}

export function haltOf(trace: Trace): EventOf<"halt"> | undefined {
  return eventsOf(trace, "halt")[0];
}

export interface HeightReport {
  event: MessageEvent;
  height: number;
}

/** Every size report that carries a usable height. */
export function heightReports(trace: Trace): HeightReport[] {
  return sentBy(trace, "view", "ui/notifications/size-changed").flatMap((event) => {
    const height = dig(paramsOf(event), "height");
    return typeof height === "number" && height >= 0 ? [{ event, height }] : [];
  });
}

/** The View's requests, apart from those that only keep the connection up. */
export function requestsOf(trace: Trace): MessageEvent[] {
  return sentBy(trace, "view").filter(
    (event) => isRequest(event) && !["ui/initialize", "ping"].includes(methodOf(event) ?? ""),
  );
}

/** A request's method, with the tool's name if it is a call. */
export function describeRequest(event: MessageEvent): string {
  return excerpt([methodOf(event), stringAt(paramsOf(event), "name")].filter(Boolean).join(" "));
}

/** Why a mount ended early. A script that did not arrive is the likely reason for a missing handshake. */
export function whyHalted(trace: Trace): string | undefined {
  const halt = haltOf(trace);
  if (halt?.cause !== "no-handshake") return halt?.text;
  const reasons = trace.events.flatMap((event) => {
    if (event.kind === "load-failure" && event.asset === "script")
      return `${event.url} did not load: ${event.cause}.`;
    return event.kind === "departure" && event.missing && event.affects.includes("code") ? event.text : [];
  });
  return [...reasons.slice(0, 1), halt.text].join(" ");
}

/** Whether the scenario was played to its end. Navigating away after an action counts as an end too. */
export function isWhole(trace: Trace): boolean {
  const halt = haltOf(trace);
  if (halt) return halt.cause === "navigation" && lastActionBefore(trace, halt) !== undefined;
  return trace.events.at(-1)?.kind === "end";
}

export function lastActionBefore(trace: Trace, end: Position): EventOf<"action"> | undefined {
  return eventsOf(trace, "action").findLast(({ index }) => index < end.index);
}

export function usesOpenaiAlone(trace: Trace): boolean {
  const beganHandshake = sentBy(trace, "view", "ui/initialize").length > 0;
  return isWhole(trace) && eventsOf(trace, "uses-openai").length > 0 && !beganHandshake;
}

/** Leaves only the messages that the View has posted itself. */
export function withoutOpenaiCalls(trace: Trace): Trace {
  const isCall = (event: TraceEvent): boolean => event.kind === "message" && !!event.via;
  return trace.events.some(isCall)
    ? { ...trace, events: trace.events.filter((event) => !isCall(event)) }
    : trace;
}
