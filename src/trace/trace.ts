import type { Action } from "./action";
import type { Departure } from "./departure";
import type { Exploration } from "./explored";
import type { Picture } from "./picture";
import type { PictureSummary } from "./picture-summary";
import type { Place } from "./place";

export type Party = "host" | "view" | "server";

/** A snapshot as a Trace stores it: the View's document without its scripts, and only the style sheets that are new. */
export interface SnapshotChange {
  /** Form values are attributes, and canvases and images are `data:` URLs. */
  html: string;
  /** Style sheets that no earlier snapshot of this mount holds. */
  newSheets: string[];
  /** The sheets that apply, as indexes into the joined `newSheets` of this mount's snapshots. */
  sheets: number[];
  /** Marks the first snapshot of a mount, where the numbering in `sheets` starts. */
  first?: true;
  colorScheme: "light" | "dark";
  width: number;
  height: number;
  /** How tall the frame would have to be to show everything. */
  contentHeight: number;
}

/** What the probe sees from inside the View's frame. */
export type Observation =
  /**
   * `at` says where in a few words: `src/App.tsx:41` if there is a `place`, or else something like "a
   * worker".
   */
  | { kind: "error"; message: string; at?: string; place?: Place }
  /** `exception` is one that `console.error` was given, and `at` and `place` say where that was made. */
  | { kind: "console"; level: string; text: string; exception?: string; at?: string; place?: Place }
  /** `blocked` is a URL, or one of `eval`, `wasm-eval`, `blob` and `data`. */
  | { kind: "violation"; directive: string; blocked: string }
  | { kind: "request"; method: string; url: string }
  | { kind: "blocked-api"; api: BlockedApi }
  | PermissionUse
  /** The View copies with `document.execCommand`, which needs no permission. */
  | { kind: "copy-command" }
  /** The marker that the check typed went to storage or to the network. */
  | { kind: "marker"; via: string }
  | ({ kind: "snapshot" } & SnapshotChange)
  | Departure;

/** The View makes a call that needs a permission. A resource can ask for all of them but `clipboardRead`. */
export interface PermissionUse {
  kind: "permission";
  permission: "camera" | "microphone" | "geolocation" | "clipboardWrite" | "clipboardRead";
  api: string;
}

export type BlockedApi =
  | "alert"
  | "confirm"
  | "prompt"
  | "window.open"
  | "a download link"
  | "a link to a new tab"
  | "a link that leaves the page";

/** Something that the View asked for did not load, and Viewlab is not the cause. */
export interface LoadFailure {
  kind: "load-failure";
  asset: "script" | "style" | "image";
  url: string;
  /** For a script or style sheet: why it did not load, and how to fix that. */
  cause?: string;
  /** Where a dev server could not compile it. */
  place?: Place;
  /** An image that is only preloaded or is hidden, or a style sheet for print. */
  unused?: true;
}

/** Why a scenario ended before its last step. */
export interface Halt {
  kind: "halt";
  cause: "no-handshake" | "hang" | "flood" | "navigation" | "unobservable" | "skipped";
  text: string;
  /** Set if this scenario was not played: the name of the scenario that it comes after, which halted. */
  seenIn?: string;
}

export type PictureLabel =
  | "waiting" // before any data
  | "working" // before the result or the cancellation
  | "shown" // before any action
  | "screen" // after an action that has led to a new screen
  | "final" // once the View has had time to draw
  | "later" // a moment on, which shows what moves by itself
  | "widened" // after the container grew wider
  | "returned" // after a visit to fullscreen
  | "told-size" // after a context change that names only the container
  | "told-theme"; // after one that names only the theme

export type Occurrence =
  /** A delta from the model to the host. `count` is set when the event stands for several. */
  | { kind: "delta"; text: string; count?: number }
  /**
   * A message as it was sent, without validation. An `elided` partial lacks its arguments, which healing the
   * deltas restores. `bytes` is the size of a message that was shortened for saving. A message with `via`
   * stands for a call that the View made on `window.openai`.
   */
  | {
      kind: "message";
      from: Party;
      to: Party;
      message: unknown;
      elided?: true;
      bytes?: number;
      via?: "window.openai";
    }
  /** The View uses `window.openai` and has begun no handshake, so the host goes on without one. */
  | { kind: "uses-openai" }
  /** The host answered a call with the answer that the server gave earlier. */
  | { kind: "replay"; call: string }
  | { kind: "resize"; height: number; cause: "report" | "nudge" | "container" }
  /**
   * The last action of `path` happens now; the others are the shortest known way to it. `given` marks a step
   * of the user's case.
   */
  | { kind: "action"; path: Action[]; given?: true }
  | { kind: "explored"; exploration: Exploration }
  | { kind: "picture"; label: PictureLabel; picture: Picture }
  | ({ kind: "picture-summary" } & PictureSummary)
  | Observation
  | LoadFailure
  | Halt
  /** The scenario was played to its last step. Without it, a Trace earns no pass. */
  | { kind: "end" };

export type TraceEvent = Occurrence & {
  /** Position in the Trace. Findings point at it. */
  index: number;
  /** Real time since the Trace began. */
  atMs: number;
  /** Time on the View's clock, which a check controls. In live play it equals `atMs`. */
  viewMs: number;
};

export type EventOf<Kind extends TraceEvent["kind"]> = Extract<TraceEvent, { kind: Kind }>;

export interface Trace {
  version: 2;
  scenario: string;
  tool?: string;
  events: TraceEvent[];
}
