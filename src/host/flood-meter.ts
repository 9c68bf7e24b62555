import { isReply, methodOf } from "../trace/queries";
import type { TraceEvent } from "../trace/trace";

/**
 * Limits per second of View time. A moment is a group of messages that are sent at the same time. So a burst
 * may be large, but a steady stream may not be faster than the fastest display.
 */
const MAX_MESSAGES = 1000;
const MAX_MOMENTS = 200;
/**
 * The limit on the events below, per second. It is high because a gallery may load thousands of images at
 * once.
 */
const MAX_ACTS = 10_000;
const ACTS: TraceEvent["kind"][] = [
  "request",
  "blocked-api",
  "permission",
  "copy-command",
  "marker",
  "departure",
  "load-failure",
];

/** Notices when a View sends far more than the host has prompted. */
export class FloodMeter {
  #times: number[] = [];
  #moments: number[] = [];
  #acts: number[] = [];
  /**
   * The host's next notification is a reaction to the View's own request, so it does not reset the counts.
   */
  #provoked = false;

  /** On a real clock a burst takes time too, so messages within `momentMs` count as one moment. */
  constructor(private readonly momentMs = 0) {}

  /** Counts an event. Returns a description of the flood if a limit is now exceeded. */
  count(event: TraceEvent): string | undefined {
    const exceeds = (times: number[], limit: number): boolean =>
      event.viewMs - (times.at(-limit - 1) ?? -Infinity) < 1000;
    if (ACTS.includes(event.kind)) {
      this.#acts.push(event.viewMs);
      if (exceeds(this.#acts, MAX_ACTS))
        return `The View made over ${MAX_ACTS} requests or refused calls to the browser in one second.`;
    }
    if (event.kind !== "message") return undefined;
    if (event.to === "view" && !isReply(event)) {
      if (!this.#provoked) this.#times.length = this.#moments.length = this.#acts.length = 0;
      this.#provoked = false;
    }
    if (event.from !== "view") return undefined;

    this.#provoked ||= methodOf(event) === "ui/request-display-mode";
    this.#times.push(event.viewMs);
    if (event.viewMs - (this.#moments.at(-1) ?? -Infinity) > this.momentMs) this.#moments.push(event.viewMs);
    if (exceeds(this.#times, MAX_MESSAGES))
      return `The View sent over ${MAX_MESSAGES} messages in one second.`;
    if (exceeds(this.#moments, MAX_MOMENTS))
      return `The View sent over ${MAX_MOMENTS} messages a second, steadily.`;
    return undefined;
  }
}
