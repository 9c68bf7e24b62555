import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Action } from "../trace/action";
import type { Picture } from "../trace/picture";
import type { Halt, Observation } from "../trace/trace";
import type { JsonObject } from "../values/json";
import type { NetworkApi } from "./network/connection";

export const LEFT_ITS_DOCUMENT = "The View left its document.";

export interface Clock {
  startDate: number;
  seed: number;
}

/** The host's settings for the probe in one mount. */
export interface ProbeConfig {
  /** Present in a check, where the host moves the View's clock. */
  clock?: Clock;
  stored?: Stored;
  /** CSS selectors of what pictures leave out. */
  ignore?: string[];
  /** Present in a host that gives the View `window.openai`. */
  openai?: OpenaiConfig;
}

/** The config, and what the proxy adds to it. */
export interface ProbeStart extends ProbeConfig {
  /**
   * Marks the probe's messages, which share a channel with the View's so that their order is kept.
   * It travels only towards the host: the View can read whatever the probe is sent.
   */
  secret: string;
}

export interface OpenaiConfig {
  globals: JsonObject;
  methods: string[];
  /**
   * The server declares the View in ChatGPT's older way, so the View needs no handshake, even if it never
   * touches `window.openai`.
   */
  declared: boolean;
}

/** The storage of a View that has no origin to keep it. */
export interface Stored {
  localStorage: Record<string, string>;
  cookies: [string, string][];
}

/** A stretch of View time, and how far it has got. */
export interface Wait {
  endMs: number;
  timersFired: number;
  /** How many real frames this wait may spend on layout changes, and how many it has spent. */
  maxPaints: number;
  paints: number;
}

export interface StepResult {
  /** `calm` means that nothing will happen until time moves, and `over` that nothing will within this wait. */
  state: "working" | "calm" | "over";
  wait: Wait;
  /** A key that stays the same until the document changes. Absent if changes cannot be detected. */
  revision?: string;
}

/** Something that a user could do now. */
export interface AvailableAction {
  /** Identifies the action. It is the same on every screen that has this control. */
  key: string;
  action: Action;
  /** Puts the control back as it is now. */
  undo?: Action;
  /** Whether the action types text that Viewlab has made up. */
  types?: boolean;
  /** For a button or a press of Enter, the keys of the fields that it submits. */
  fields?: string[];
}

/** A screen, as the explorer sees it. */
export interface Survey {
  offers: AvailableAction[];
  /** How many controls are not offered because they resemble ones that are. */
  alike: number;
  /** Hashes of the parts of the screen's structure. */
  features: string[];
  /** A hash of the screen's text. */
  content: string;
  takesEscape: boolean;
}

/** What the host may ask of every probe. */
export interface BasicProbeApi {
  ping(): void;
  /**
   * Reports a snapshot if the document has changed since the last one. In live play the probe does so
   * unasked.
   */
  snapshot(): void;
  stored(): Stored | undefined;
  setOpenaiGlobals(changed: JsonObject): void;
}

/**
 * What the host may ask of a check's probe. `userActions` is the exception: only the fixture's probe has it.
 */
export interface ProbeApi extends BasicProbeApi {
  step(wait: Wait, standsStill: boolean): Promise<StepResult>;
  picture(theme: McpUiTheme): Picture;
  type(): void;
  survey(): Survey;
  /** Performs the action. Returns false if the element or option that it names was not found. */
  act(action: Action): boolean;
  /** Whether the action is on a field for a password. */
  isSecret(action: Action): boolean;
  /** What a person or a test has done in a live View. */
  userActions(): Action[];
}

/** What the probe may ask of the one in a worker or frame of the View's. */
export interface InnerProbeApi {
  /** Resolves when that context has finished what it is doing. */
  rest(): Promise<void>;
}

export interface FailedLoad {
  asset: "script" | "style" | "image" | "data";
  /** Empty for an inline module. */
  url: string;
  /** Whether the asset is fetched with CORS. */
  cors?: boolean;
  /** For a module, the scripts that the View has requested. One of them may be the cause. */
  imports?: string[];
  /** An image that is only preloaded or is hidden, or a style sheet for print. */
  unused?: true;
}

/** What a probe in any of the View's contexts may tell or ask the host. */
export interface InnerHost extends NetworkApi {
  observe(observation: Observation): void;
  /** The View has made a context that no probe can be put in, and whose requests the policy therefore blocks. */
  unprobed(what: string): void;
}

/** What the probe in the View's own window may tell or ask the host. */
export interface ProbeHost extends InnerHost {
  ready(): void;
  /** The View's clock has moved. */
  moved(nowMs: number): void;
  /**
   * The View may have stored something on its origin, which rules out reusing it. Not sent by the live probe.
   */
  usesOrigin(): void;
  /** The run cannot go on. */
  halt(cause: Halt["cause"], text: string): void;
  /** An error has gone uncaught. The host works out from the stack where that was. */
  threw(message: string, stack: string): void;
  /** The View has passed an exception to `console.error`, as frameworks do with those that they catch. */
  logged(text: string, exception: string, stack: string): void;
  failedToLoad(load: FailedLoad): void;
  callOpenai(name: string, args: unknown[]): Promise<unknown>;
  /** The View has loaded, and uses `window.openai`. Says whether that is the only bridge that it uses. */
  usesOpenai(): boolean;
}

export type Observe = ProbeHost["observe"];
