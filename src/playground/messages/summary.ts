import { byteLength } from "../../recording/limits";
import { violationsOf, type Violation } from "../../rules/protocol/schemas";
import { describeEvent } from "../../trace/describe-event";
import { isProblem, type Outline } from "../../trace/outline";
import { isPartial, isReply, type MessageEvent } from "../../trace/queries";
import type { Party, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";

export type Participant = Party | "model";

const BRIEF_LENGTH = 160;
const TAIL_LENGTH = 40;

/** One event as the lists show it. Expensive fields are computed on first use, and so only for visible rows. */
class Summary {
  readonly from?: Participant;
  readonly to?: Participant;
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
    [this.title, this.payload] = describeEvent(event, this.#request);
  }

  get violations(): Violation[] {
    return (this.#violations ??=
      this.#event.kind === "message" ? violationsOf(this.#event, this.#request) : []);
  }

  get trouble(): boolean {
    return isProblem(this.#event) || this.violations.length > 0;
  }

  /** The size as UTF-8 JSON. It is undefined for a partial whose content the Trace has left out. */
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
    // A partial grows at its end, so the end is the part to show.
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
