import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiDisplayMode, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Setting } from "../profiles/setting";
import type { Traits } from "../profiles/traits";
import type { Action } from "../trace/action";
import type { Exploration } from "../trace/explored";
import type { PictureLabel, Trace } from "../trace/trace";
import type { JsonObject } from "../values/json";

/** All times are View time, which passes in a `wait`, after an action, and while the host awaits a reply. */
export type Step =
  /** `unpainted` skips the real frames that size reports need, which makes a long stream quick. */
  | { do: "wait"; ms: number; unpainted?: true }
  /** `delta` is the model's text that led to these arguments, where there is one. */
  | { do: "partial"; arguments: JsonObject; delta?: string }
  /** The call's own arguments, unless others are given. Cancels instead if the call's stream was cut off. */
  | { do: "input"; arguments?: JsonObject }
  /** The tool's own result, unless another is given. */
  | { do: "result"; result?: CallToolResult }
  | { do: "cancel" }
  /** Sends a context change with just these fields, even if their values are the same as before. */
  | { do: "context"; change: McpUiHostContext }
  /** Switches only if the View supports the mode. */
  | { do: "display"; mode: McpUiDisplayMode }
  | { do: "widen"; width: number }
  /** Changes the frame's height unasked, as a host's layout might. */
  | { do: "nudge" }
  | { do: "picture"; label: PictureLabel }
  /** A picture of which only a summary is kept. */
  | { do: "picture-summary" }
  /** Sends a ping and an unknown request, lists the View's tools, and calls those that are read-only. */
  | { do: "question" }
  /**
   * A `given` action is a step of the user's case, and follows consent. Any other may cause only read-only
   * calls.
   */
  | { do: "act"; action: Action; given?: true }
  /**
   * Acts on every control that it can reach, except the leads in `skip`. A later mount has its number in
   * `mount`, and continues the exploration in `from`.
   */
  | { do: "explore"; from?: Exploration; mount?: number; skip?: string[] }
  /** Types a marker into the View's text fields. */
  | { do: "type" }
  /** For `busyMs` the host answers nothing that the View asks. */
  | { do: "teardown"; busyMs?: number };

/**
 * Which of the View's calls may go out. Any other gets the answer that the same call got in the `after`
 * scenario, or else a refusal.
 */
export type Reach = "consented" | "read-only" | "nothing";

/** What the host does in one mount, from the end of the handshake on. */
export interface Scenario {
  name: string;
  setting: Setting;
  /** The frame's height before any report, if the container is flexible. */
  startHeight: number;
  reach: Reach;
  steps: Step[];
  /** `delayed` holds back the reply to `ui/initialize`. `eager` sends the data before the View has come to rest. */
  handshake?: "delayed" | "eager";
  /**
   * Overrides the answers: `refusal` gives each request a JSON-RPC error, `failure` gives each tool call an
   * `isError` result, and an object gives tool calls the results in it.
   */
  answers?: "refusal" | "failure" | Record<string, CallToolResult>;
  /**
   * The scenario that makes the calls which need consent. It is played first, and its answers are replayed
   * here.
   */
  after?: Scenario;
  /** Starts with the storage and view state that `after` left. */
  remounts?: true;
  /** How context changes are sent to the View. By default, as the specification says. */
  contextChanges?: Traits["contextChanges"];
  /** Records size reports but leaves the frame as it is. */
  frozenFrame?: true;
  /** No other mount runs meanwhile, since this one is measured in real time. */
  alone?: true;
  /** Seeds `Math.random` and shifts the date. */
  seed?: number;
}

/** A request to the server, for which no View is mounted. */
export interface ServerScenario {
  name: string;
  /** The tool's own call, or the reading of a resource. */
  request: "call" | { read: string };
}

export type AnyScenario = Scenario | ServerScenario;

/** The one door between the browser and judging. */
export type Play = (scenario: AnyScenario) => Promise<Trace>;

export const TOOL_CALL: ServerScenario = { name: "call", request: "call" };

/** How long the host waits for the handshake or for a reply. */
export const REPLY_WAIT_MS = 10_000;
/** No frame grows past this, so that a runaway View cannot exhaust memory. */
export const MAX_FRAME_HEIGHT = 100_000;
/** The height that a View fills outside the inline mode. */
export const SCREEN_HEIGHT = 800;
export const TYPED_MARKER = "viewlabtyped";
export const REFUSAL_TEXT = "Viewlab refused this request.";
export const UNKNOWN_METHOD = "viewlab/no-such-method";
