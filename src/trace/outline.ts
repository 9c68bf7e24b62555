import { dig, numberAt } from "../values/json";
import { isReply, isRequest, methodOf, paramsOf, type MessageEvent } from "./queries";
import type { EventOf, TraceEvent } from "./trace";

export type LifePhase = "discovery" | "initialize" | "streaming" | "interactive" | "teardown";

interface Positioned {
  index: number;
}

export interface Height extends Positioned {
  height: number;
}

/** How much the model had written by a delta event. */
export interface Written extends Positioned {
  characters: number;
  deltas: number;
}

const PHASE_BY_METHOD = new Map<string | undefined, LifePhase>([
  ["ui/notifications/sandbox-proxy-ready", "initialize"],
  ["ui/notifications/tool-input-partial", "streaming"],
  ["ui/notifications/tool-input", "streaming"],
  ["ui/notifications/tool-result", "interactive"],
  ["ui/notifications/tool-cancelled", "interactive"],
  ["ui/resource-teardown", "teardown"],
]);

/** An index over a Trace that may still be growing, so that looking up any moment takes no scan. */
export class Outline {
  readonly events: TraceEvent[];
  /** How many events have been read. */
  length = 0;
  /** All that the model wrote. */
  text = "";
  readonly phases: (Positioned & { name: LifePhase })[] = [];
  readonly written: Written[] = [];
  readonly snapshots: EventOf<"snapshot">[] = [];
  readonly troubles: TraceEvent[] = [];
  readonly heights: Record<"reported" | "content", Height[]> = { reported: [], content: [] };
  readonly #byMethod = new Map<string, MessageEvent[]>();
  readonly #partners = new Map<TraceEvent, MessageEvent>();
  readonly #unanswered = new Map<string, MessageEvent>();

  constructor(events: TraceEvent[]) {
    this.events = events;
    this.catchUp();
  }

  catchUp(): void {
    for (const event of this.events.slice(this.length)) this.#read(event);
    this.length = this.events.length;
  }

  /** A request's reply, or a reply's request. */
  partnerOf(event: TraceEvent): MessageEvent | undefined {
    return this.#partners.get(event);
  }

  sent(method: string): MessageEvent[] {
    return this.#byMethod.get(method) ?? [];
  }

  #read(event: TraceEvent): void {
    const { index } = event;
    if (isProblem(event)) this.troubles.push(event);
    if (event.kind === "message") this.#readMessage(event);
    if (event.kind === "snapshot") {
      this.snapshots.push(event);
      this.heights.content.push({ index, height: event.contentHeight });
    }
    if (event.kind === "delta") {
      this.text += event.text;
      const deltas = (this.written.at(-1)?.deltas ?? 0) + (event.count ?? 1);
      this.written.push({ index, characters: this.text.length, deltas });
      this.#enter("streaming", index);
    }
    if (index === 0 && this.phases.length === 0) this.#enter("discovery", index);
  }

  #readMessage(event: MessageEvent): void {
    const { from, to, index } = event;
    const [method, id] = [methodOf(event), JSON.stringify(dig(event.message, "id"))];
    if (isRequest(event)) this.#unanswered.set(`${from} ${to} ${id}`, event);
    const request = isReply(event) && this.#unanswered.get(`${to} ${from} ${id}`);
    if (request) {
      this.#partners.set(request, event).set(event, request);
      this.#unanswered.delete(`${to} ${from} ${id}`);
    }
    if (method === undefined) return;

    if (!this.#byMethod.get(method)?.push(event)) this.#byMethod.set(method, [event]);
    const phase = PHASE_BY_METHOD.get(method);
    // A View could fake any of these methods. Only `sandbox-proxy-ready` really comes from the View's side.
    if (phase && (phase === "initialize") === (from === "view")) this.#enter(phase, index);
    const height =
      method === "ui/notifications/size-changed" ? numberAt(paramsOf(event), "height") : undefined;
    if (height !== undefined) this.heights.reported.push({ index, height });
  }

  #enter(name: LifePhase, index: number): void {
    if (this.phases.at(-1)?.name !== name) this.phases.push({ name, index });
  }
}

/** How many of these, which are in order, lie at or before an event. */
export function countUpTo(items: Positioned[], index: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((items[middle]?.index ?? Infinity) <= index) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function lastUpTo<Item extends Positioned>(items: Item[], index: number): Item | undefined {
  return items[countUpTo(items, index) - 1];
}

export function isProblem(event: TraceEvent): boolean {
  switch (event.kind) {
    case "message":
      return dig(event.message, "error") !== undefined;
    case "console":
      return event.level === "error";
    case "violation":
      // Every View built on the SDK raises this one, as Zod tests for eval.
      return event.blocked !== "eval";
    default:
      return ["error", "blocked-api", "load-failure", "halt"].includes(event.kind);
  }
}
