import { dig, excerpt } from "../../recording/json";
import { methodOf, paramsOf, type MessageEvent } from "../../trace/queries";
import type { Party, TraceEvent } from "../../trace/trace";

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

export function toRows(events: TraceEvent[]): Row[] {
  const requests = new Map<string, string>();

  function messageRow(event: MessageEvent): Row {
    const { from, to, message } = event;
    const [method, id, error] = [methodOf(event), dig(message, "id"), dig(message, "error")];
    if (method) {
      requests.set(`${from}>${to} ${id}`, method);
      return { event, from, to, title: method, payload: paramsOf(event) };
    }
    const request = id !== undefined && requests.get(`${to}>${from} ${id}`);
    if (!request) return { event, from, to, title: "not JSON-RPC", payload: message };
    return {
      event,
      from,
      to,
      title: `${error ? "error" : "reply"} · ${request}`,
      payload: error ?? dig(message, "result"),
      trouble: !!error,
    };
  }

  return events.map((event): Row => {
    switch (event.kind) {
      case "message":
        return messageRow(event);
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
  });
}

export function brief({ payload }: Row): string {
  return payload === undefined ? "" : excerpt(payload, 56);
}

/** Strings are shortened, as one may be a whole View. */
export function full({ event, payload }: Row): string {
  const shorten = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? excerpt(value, 2000) : value;
  return excerpt(JSON.stringify(event.kind === "message" ? event.message : payload, shorten, 2), 50_000);
}
