import { dig, excerpt } from "../../recording/json";
import { messageAsSent } from "../../trace/elision";
import { isRequest, methodOf, paramsOf, type MessageEvent } from "../../trace/queries";
import type { Party, TraceEvent } from "../../trace/trace";

const ELIDED = "the arguments so far; open to read them";

/** One event as the list shows it. */
export interface Row {
  event: TraceEvent;
  from?: Party | "model";
  to?: Party;
  title: string;
  /** Shown in brief under the title, and in full on request. */
  payload: unknown;
  trouble?: boolean;
}

/** Rows are made only for the events in sight, so a long Trace costs no more than a short one. */
export function toRow(event: TraceEvent, events: TraceEvent[]): Row {
  switch (event.kind) {
    case "message":
      return messageRow(event, events);
    case "delta":
      return { event, from: "model", to: "host", title: "delta", payload: event.text };
    case "resize":
      return { event, title: "frame resized", payload: `${event.height} px` };
    case "error":
      return { event, title: "uncaught error", payload: event.message, trouble: true };
    case "console":
      return { event, title: `console.${event.level}`, payload: event.text };
    case "violation":
      return { event, title: "blocked by the policy", payload: `${event.blocked} (${event.directive})` };
    case "request":
      return { event, title: "network request", payload: `${event.method} ${event.url}` };
    default:
      return { event, title: event.kind, payload: dig(event, "text") };
  }
}

function messageRow(event: MessageEvent, events: TraceEvent[]): Row {
  const { from, to, message } = event;
  const [method, error] = [methodOf(event), dig(message, "error")];
  if (method) return { event, from, to, title: method, payload: event.elided ? ELIDED : paramsOf(event) };
  const request = requestAnsweredBy(event, events);
  if (!request) return { event, from, to, title: "not JSON-RPC", payload: message };
  return {
    event,
    from,
    to,
    title: `${error ? "error" : "reply"} · ${methodOf(request)}`,
    payload: error ?? dig(message, "result"),
    trouble: !!error,
  };
}

function requestAnsweredBy(reply: MessageEvent, events: TraceEvent[]): MessageEvent | undefined {
  const id = dig(reply.message, "id");
  if (id === undefined) return undefined;
  return events.findLast(
    (event): event is MessageEvent =>
      event.index < reply.index &&
      event.kind === "message" &&
      event.from === reply.to &&
      event.to === reply.from &&
      isRequest(event) &&
      dig(event.message, "id") === id,
  );
}

export function brief({ payload }: Row): string {
  return payload === undefined ? "" : excerpt(payload, 56);
}

/** Strings are shortened, as one may be a whole View. */
export async function full({ event, payload }: Row, events: TraceEvent[]): Promise<string> {
  const shorten = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? excerpt(value, 2000) : value;
  const shown = event.kind === "message" ? await messageAsSent(event, events) : payload;
  return excerpt(JSON.stringify(shown, shorten, 2), 50_000);
}
