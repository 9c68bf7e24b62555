import { byteLength } from "../../recording/limits";
import { violationsOf, type Violation } from "../../rules/protocol/schemas";
import { describePath } from "../../trace/action";
import { isTrouble, type Outline } from "../../trace/outline";
import { isPartial, isReply, methodOf, paramsOf, type MessageEvent } from "../../trace/queries";
import type { Party, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";

export type Speaker = Party | "model";

const ELIDED = "the arguments so far; select to read them";
const BRIEF_LENGTH = 160;
const TAIL_LENGTH = 40;

/** One event as the lists show it. The costly parts are worked out on first use, which is for the rows in sight. */
class Summary {
  readonly from?: Speaker;
  readonly to?: Speaker;
  readonly title: string;
  readonly payload: unknown;
  readonly #event: TraceEvent;
  readonly #request?: MessageEvent;
  #violations?: Violation[];
  #bytes?: number;
  #brief?: string;

  constructor(event: TraceEvent, outline: Outline) {
    this.#event = event;
    if (event.kind === "delta") [this.from, this.to] = ["model", "host"];
    if (event.kind === "message") [this.from, this.to] = [event.from, event.to];
    if (event.kind === "message" && isReply(event)) this.#request = outline.partnerOf(event);
    [this.title, this.payload] = describe(event, this.#request);
  }

  get violations(): Violation[] {
    return (this.#violations ??=
      this.#event.kind === "message" ? violationsOf(this.#event, this.#request) : []);
  }

  get trouble(): boolean {
    return isTrouble(this.#event) || this.violations.length > 0;
  }

  /** As JSON in UTF-8. Unknown for a partial that the Trace does not hold. */
  get bytes(): number | undefined {
    const event = this.#event;
    if (event.kind === "delta") return byteLength(event.text);
    if (event.kind !== "message" || event.elided) return undefined;
    return (this.#bytes ??= event.bytes ?? bytesOf(event.message));
  }

  get latencyMs(): number | undefined {
    return this.#request && this.#event.atMs - this.#request.atMs;
  }

  get brief(): string {
    const { payload } = this;
    // What is new in a partial is at its end.
    const streamed = isPartial(this.#event) && JSON.stringify(dig(payload, "arguments"));
    if (streamed) return streamed.length > TAIL_LENGTH ? `…${streamed.slice(-TAIL_LENGTH)}` : streamed;
    return (this.#brief ??=
      payload === undefined ? "" : excerpt(payload, BRIEF_LENGTH).replaceAll("\n", "↵"));
  }
}

const summaries = new WeakMap<TraceEvent, Summary>();

export function summaryOf(event: TraceEvent, outline: Outline): Summary {
  const summary = summaries.get(event) ?? new Summary(event, outline);
  summaries.set(event, summary);
  return summary;
}

export function bytesOf(value: unknown): number {
  return byteLength(JSON.stringify(value) ?? "");
}

function describe(event: TraceEvent, request?: MessageEvent): [title: string, payload: unknown] {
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
