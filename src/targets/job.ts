// What the command and its page say to each other. Types only, so that Node can import it.
import type { ExampleName } from "../apps/examples";
import type { Choices } from "../check/plan";
import type { Shot } from "../check/screenshot";
import type { InspectAsset } from "../host/assets";
import type { Mock } from "../host/mocks";
import type { Progress } from "../judge/run";
import type { SavedRun } from "../judge/saved-run";
import type { Profile } from "../profiles/profile";
import type { Report, Result } from "../report/report";
import type { BrowserName } from "../trace/browser";

/** A page is never given a server's command, address or headers, and can never choose them. */
export type Target =
  | { kind: "example"; name: ExampleName; recording?: string }
  | { kind: "html"; name: string; html: string }
  /** `urlHash` is the SHA-256 of a URL that is not loopback, for server/domain. A `remote` URL is not private either. */
  | { kind: "stdio" | "http"; urlHash?: string; remote?: boolean };

export interface Job {
  target: Target;
  choices: Choices;
  /** Ids or families. Empty for all. */
  rules: string[];
  /** By default, the spec alone. */
  hosts?: Profile[];
  offline: boolean;
  /** Seconds that a tool's own call may take in a check. */
  callTimeout?: number;
  /** CSS selectors of what pictures leave out. */
  ignore?: string[];
  /** The command has request handlers, which `mock` reaches. */
  mocked?: boolean;
  /** Also mounts the tools whose View another one shows. */
  allTools?: boolean;
  /** The one that the command has started. By default, Chromium. */
  browser?: BrowserName;
  /** How many scenarios may play at once. */
  workers?: number;
  /** The verdicts to reach before all others, which go to `showFirst`. */
  first?: Pick<Result, "tool" | "rule" | "host">[];
  /** The command wants a picture of this moment, and no check. */
  shot?: Shot;
  /** The command wants the whole run, to save it. */
  savesRun?: boolean;
}

/** A Trace or Report, as JSON. */
export interface SavedFile {
  name: string;
  text: string;
}

/** What a page may ask of the command that served it. */
export interface Command {
  job(): Job;
  /** What `viewlab open` was given. */
  opening(): Job | SavedFile;
  /** Why the command has lost its server, if it has not heard from it since. */
  whyLost(): string | null;
  consent(name: string): Promise<boolean>;
  mock: Mock;
  inspectAsset: InspectAsset;
  /** For what the playground exports, since the page does not know the run's secrets. */
  hideSecrets(value: unknown): unknown;
  /** Gives the focus to the window at this address, which the page has opened. The other windows keep theirs. */
  focusWindow(url: string): Promise<void>;
  save(run: SavedRun): void;
  /** The View is ready for its picture. The remarks say what went wrong in it. */
  capture(remarks: string[]): Promise<void>;
  progress(progress: Progress): void;
  showFirst(report: Report): void;
  /** The tools that are done, in case the page does not live to finish. */
  interim(report: Report): void;
  finish(report: Report): void;
}

/** What the command may ask of its page. */
export interface Runner {
  ping(): void;
  abort(reason: string): void;
  /** Ends the mounts that are under way, as ones that hang. */
  haltView?(text: string): void;
  /** The View that `viewlab open` watches has changed. */
  saved?(name: string, html: string): void;
  /** The files of its server have. */
  changed?(): void;
}
