import type { Glance } from "./glance";
import type { Picture } from "./picture";

export type Party = "host" | "view" | "server";

/** A snapshot as a Trace stores it: the View's document without its scripts, and only the style sheets that are new. */
export interface SnapshotChange {
  /** Form values are attributes, and canvases and images are `data:` URLs. */
  html: string;
  /** Style sheets that no earlier snapshot of this mount holds. */
  newSheets: string[];
  /** The sheets that apply, counted through the `newSheets` of this mount's snapshots. */
  sheets: number[];
  /** The first of its mount, from which `sheets` count. */
  first?: true;
  colorScheme: "light" | "dark";
  width: number;
  height: number;
  /** How tall the frame would have to be to show everything. */
  contentHeight: number;
}

/** What the probe sees from inside the View's frame. */
export type Observation =
  /** `at` is a line of the View's HTML, as `view.html:41`. */
  | { kind: "error"; message: string; at?: string }
  | { kind: "console"; level: string; text: string }
  /** `blocked` is a URL, or one of `eval`, `wasm-eval`, `blob` and `data`. */
  | { kind: "violation"; directive: string; blocked: string }
  | { kind: "request"; method: string; url: string }
  | { kind: "blocked-api"; api: BlockedApi }
  /** The marker that the check typed went to storage or to the network. */
  | { kind: "marker"; via: string }
  | ({ kind: "snapshot" } & SnapshotChange)
  | Caveat;

export type BlockedApi =
  | "alert"
  | "confirm"
  | "prompt"
  | "window.open"
  | "a download link"
  | "a link to a new tab"
  | "a link that leaves the page";

/** A point where the run departs from what a real host would do. A failure after it may be ours, not the View's. */
export interface Caveat {
  kind: "caveat";
  cause:
    | "withheld" // we refused one of the View's calls
    | "no-result" // the tool was not called, or failed
    | "placeholder" // empty data stood in for arguments or a result
    | "altered" // the check changed the data or the answers on purpose
    | "sampled" // the arguments hold text that we made up
    | "network" // a script or data did not arrive
    | "asset" // an image, font or style sheet did not arrive
    | "unsupported"; // the View used something that our sandbox lacks
  text: string;
}

/** Why a run ended before its last step. */
export interface Halt {
  kind: "halt";
  cause: "no-handshake" | "hang" | "flood" | "navigation" | "unobservable" | "skipped";
  text: string;
}

export type PictureLabel =
  | "waiting" // before any data
  | "working" // before the result or the cancellation
  | "shown" // before the clicks
  | "final" // once the View has had time to draw
  | "later" // a moment on, which shows what moves by itself
  | "widened" // after the container grew wider
  | "returned" // after a visit to fullscreen
  | "told-size" // after a context change that names only the container
  | "told-theme"; // after one that names only the theme

export type Occurrence =
  /** Model to host. `count` is set when it stands for several. */
  | { kind: "delta"; text: string; count?: number }
  /**
   * As it was sent: nothing has validated it. An `elided` partial lacks its arguments; the deltas heal to them.
   * `bytes` is the size of a message that was shortened for saving.
   */
  | { kind: "message"; from: Party; to: Party; message: unknown; elided?: true; bytes?: number }
  /** The host answered a call with the answer that the server gave earlier. */
  | { kind: "replay"; call: string }
  | { kind: "resize"; height: number; cause: "report" | "nudge" | "container" }
  | { kind: "click"; target: string }
  | { kind: "picture"; label: PictureLabel; picture: Picture }
  | ({ kind: "glance" } & Glance)
  | Observation
  | Halt;

export type TraceEvent = Occurrence & {
  /** Position in the Trace. Findings point at it. */
  index: number;
  /** Real time since the run began. */
  atMs: number;
  /** Time on the View's clock, which a check controls. In live play it equals `atMs`. */
  viewMs: number;
};

export type EventOf<Kind extends TraceEvent["kind"]> = Extract<TraceEvent, { kind: Kind }>;

export interface Trace {
  version: 1;
  scenario: string;
  tool?: string;
  events: TraceEvent[];
}
