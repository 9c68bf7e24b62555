import type { Picture } from "../trace/picture";
import type { Observation } from "../trace/trace";

/** The host's settings for the probe in one mount. */
export interface ProbeConfig {
  /** Marks the probe's messages, which share a channel with the View's so that their order is kept. */
  secret: string;
  /** Present in a check, where the host moves the View's clock. */
  clock?: { startDate: number; seed: number };
}

export interface Tick {
  /** `next` fires one timer, `jump` every overdue timer once. Absent, time stands still. */
  move?: { to: number; fire: "next" | "jump" };
  /** Whether to wait for a real frame when the layout has changed. */
  paint: boolean;
}

export interface Rest {
  /** Only `calm` means that nothing will happen until time moves. */
  state: "calm" | "painted" | "working";
  nextTimerMs: number;
}

/** What the host may ask of the probe. */
export interface ProbeApi {
  tick(tick: Tick): Promise<Rest>;
  look(): Picture;
  /** Picks a button or link that has not been picked yet, and describes it. */
  nextControl(): string | undefined;
  click(): void;
}

export interface UnsafeRequest {
  method: string;
  url: string;
  body: string;
}

export interface StoredResponse {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer;
}

/** What the probe may tell or ask the host. */
export interface ProbeHost {
  ready(): void;
  observe(observation: Observation): void;
  /** Something did not load. The directive says what kind of thing it is. */
  lost(directive: string, url: string): void;
  /** For a request other than GET: send it, refuse it, or answer it as it was answered before. */
  permit(request: UnsafeRequest): Promise<"send" | "refuse" | StoredResponse>;
  store(request: UnsafeRequest, response: StoredResponse): void;
}

export type Observe = ProbeHost["observe"];
