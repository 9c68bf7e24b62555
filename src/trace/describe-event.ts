import { excerpt } from "../values/excerpt";
import { dig } from "../values/json";
import { describePath } from "./action";
import { isReply, methodOf, paramsOf, type MessageEvent } from "./queries";
import type { TraceEvent } from "./trace";

const ELIDED = "the arguments so far; select to read them";

/** An event as a list shows it. For a reply, `request` is what it answers. */
export function describeEvent(event: TraceEvent, request?: MessageEvent): [title: string, payload: unknown] {
  switch (event.kind) {
    case "message": {
      const [method, error] = [methodOf(event), dig(event.message, "error")];
      if (method)
        return [
          excerpt(method) + (event.via ? ` (through ${event.via})` : ""),
          event.elided ? ELIDED : paramsOf(event),
        ];
      if (!request) return [isReply(event) ? "reply to no request" : "not JSON-RPC", event.message];
      return [
        `${error ? "error" : "reply"} · ${excerpt(methodOf(request))}`,
        error ?? dig(event.message, "result"),
      ];
    }
    case "delta":
      return [event.count ? `${event.count} deltas` : "delta", event.text];
    case "resize":
      return ["frame resized", `${event.height} px`];
    case "error":
      return ["uncaught error", event.at ? `${event.message} (${event.at})` : event.message];
    case "console":
      return [`console.${event.level}`, event.text];
    case "violation":
      return ["blocked by the policy", `${event.blocked} (${event.directive})`];
    case "request":
      return ["network request", `${event.method} ${event.url}`];
    case "blocked-api":
      return ["blocked by the sandbox", event.api];
    case "permission":
      return ["needs a permission", `${event.api} (${event.permission})`];
    case "copy-command":
      return ["copy command", undefined];
    case "action":
      return ["action", describePath(event.path.slice(-1))];
    case "explored":
      return ["exploring ended", undefined];
    case "replay":
      return ["answer replayed", event.call];
    case "picture":
      return ["picture taken", event.label];
    case "picture-summary":
      return ["picture taken", [...event.errors, ...event.placeholders].join("; ") || undefined];
    case "marker":
      return ["typed text kept", event.via];
    case "uses-openai":
      return ["uses window.openai", undefined];
    case "halt":
      return ["run ended", event.text];
    case "end":
      return ["scenario ended", undefined];
    case "departure":
      return ["departure", event.text];
    case "load-failure":
      return ["did not load", [event.url, event.cause].filter(Boolean).join(": ")];
    case "snapshot":
      return ["snapshot", `${event.width} × ${event.height} px`];
  }
}
