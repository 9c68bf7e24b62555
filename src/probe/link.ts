import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Picture } from "../trace/picture";
import type { Halt, Observation } from "../trace/trace";

export const LEFT_ITS_DOCUMENT = "The View left its document.";

/** The host's settings for the probe in one mount. */
export interface ProbeConfig {
  /**
   * Marks the probe's messages, which share a channel with the View's so that their order is kept.
   * It travels only towards the host: the View can read whatever the probe is sent.
   */
  secret: string;
  /** Present in a check, where the host moves the View's clock. */
  clock?: { startDate: number; seed: number };
  /** The name under which errors are located. */
  fileName: string;
  stored?: Stored;
  /** CSS selectors of what pictures leave out. */
  ignore?: string[];
  /** The run holds data that the check invented, so no WebSocket may carry anything out. */
  sealed: boolean;
}

/** What outlives a mount in a real host. */
export interface Stored {
  localStorage: Record<string, string>;
  cookies: [string, string][];
}

/** A stretch of View time, and how far it has got. */
export interface Wait {
  endMs: number;
  timersFired: number;
  /** Real frames that changes of layout may be given, and have been. */
  maxPaints: number;
  paints: number;
}

export interface Rest {
  /** `calm` means that nothing will happen until time moves, and `over` that nothing will within this wait. */
  state: "working" | "calm" | "over";
  wait: Wait;
  /** The same for as long as the document shows the same. Absent where that cannot be told. */
  revision?: string;
}

/** What the host may ask of the probe. */
export interface ProbeApi {
  step(wait: Wait, standsStill: boolean): Promise<Rest>;
  picture(theme: McpUiTheme): Picture;
  /** Reports a snapshot, if the document has changed since the last. In live play they come unasked. */
  snapshot(): void;
  stored(): Stored;
  type(): void;
  /** Picks a button or link that has not been picked yet, and describes it. */
  nextControl(): string | undefined;
  click(): void;
}

export interface ViewRequest {
  method: string;
  url: string;
  body: string;
}

/** What only a mock is given. It may hold a key, so it is never recorded. */
export interface RequestContent {
  headers: [string, string][];
  bytes: ArrayBuffer;
}

export interface StoredResponse {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer;
}

export interface FailedLoad {
  asset: "script" | "style" | "image" | "data";
  /** Empty for a module that stands in the page itself. */
  url: string;
  /** It is fetched with CORS. */
  cors?: boolean;
  /** For a module, the scripts that the View has requested. One of them may be the cause. */
  imports?: string[];
  /** An image that is only preloaded or is hidden, or a style sheet for print. */
  unused?: true;
}

/** What the probe may tell or ask the host. */
export interface ProbeHost {
  ready(): void;
  /** The View's clock has moved. */
  moved(nowMs: number): void;
  observe(observation: Observation): void;
  /** The run cannot go on. */
  halt(cause: Halt["cause"], text: string): void;
  failedToLoad(load: FailedLoad): void;
  /** Send it, refuse it, or answer it as it was answered before. */
  permit(request: ViewRequest, content: RequestContent): Promise<"send" | "refuse" | StoredResponse>;
  store(request: ViewRequest, response: StoredResponse): void;
}

export type Observe = ProbeHost["observe"];
