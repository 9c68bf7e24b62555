import { isReply } from "../trace/queries";
import type { TraceEvent } from "../trace/trace";

/** Per second of View time. A burst may be large; a steady stream may not outpace the fastest display. */
const MAX_MESSAGES = 1000;
const MAX_MOMENTS = 200;

/** Notices when a View sends far more than the host has prompted. */
export class FloodMeter {
  #times: number[] = [];
  #moments: number[] = [];

  /** Describes the flood, if this event makes one. */
  count(event: TraceEvent): string | undefined {
    if (event.kind !== "message") return undefined;
    if (event.to === "view" && !isReply(event)) this.#times.length = this.#moments.length = 0;
    if (event.from !== "view") return undefined;

    this.#times.push(event.viewMs);
    if (this.#moments.at(-1) !== event.viewMs) this.#moments.push(event.viewMs);
    const exceeds = (times: number[], limit: number): boolean =>
      event.viewMs - (times.at(-limit - 1) ?? -Infinity) < 1000;
    if (exceeds(this.#times, MAX_MESSAGES))
      return `The View sent over ${MAX_MESSAGES} messages in one second.`;
    if (exceeds(this.#moments, MAX_MOMENTS))
      return `The View sent over ${MAX_MOMENTS} messages a second, steadily.`;
    return undefined;
  }
}
