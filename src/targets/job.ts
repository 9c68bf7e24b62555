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
  /**
   * `urlHash` is the SHA-256 of the URL, unless that is loopback. The rule server/domain needs it. `remote`
   * means that the URL is neither loopback nor private.
   */
  | { kind: "stdio" | "http"; urlHash?: string; remote?: boolean };

export interface Job {
  target: Target;
  choices: Choices;
  /** Rule ids or families. An empty list means all rules. */
  rules: string[];
  /** By default, only the `spec` profile. */
  hosts?: Profile[];
  offline: boolean;
  /** Seconds that a tool's own call may take in a check. */
  callTimeout?: number;
  /** CSS selectors of what pictures leave out. */
  ignore?: string[];
  /** The command has request handlers, which `mock` reaches. */
  mocked?: boolean;
  /** Also mounts tools whose View is already checked with another tool. */
  allTools?: boolean;
  /** The browser that the command has started. By default, Chromium. */
  browser?: BrowserName;
  /** How many scenarios may play at once. */
  workers?: number;
  /** The verdicts to reach before all others. They are passed to `Command.showFirst`. */
  first?: Pick<Result, "tool" | "rule" | "host">[];
  /** If set, the page takes a screenshot of this moment and runs no check. */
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
  /** The job of one of the fixture's Views. */
  job(): Job;
  /** What `viewlab open` was given. */
  opening(): Job | SavedFile;
  /** Why the command has lost its server, if it has not heard from it since. */
  whyLost(): string | null;
  consent(name: string): Promise<boolean>;
  mock: Mock;
  inspectAsset: InspectAsset;
  /** Hides secrets in what the playground exports, since the page does not know the run's secrets. */
  hideSecrets(value: unknown): unknown;
  /** Gives the focus to the window at this address, which the page has opened. The other windows keep theirs. */
  focusWindow(url: string): Promise<void>;
  /** The page must get no further job, since this one may leave files in the HTTP cache, and cookies. */
  retirePage(): void;
  save(run: SavedRun): void;
  /** Takes the screenshot, now that the View is ready. `remarks` say what went wrong in the View. */
  capture(remarks: string[]): Promise<void>;
  progress(progress: Progress): void;
  showFirst(report: Report): void;
  /** Reports the tools that are done so far, in case the page dies before it finishes. */
  interim(report: Report): void;
}

/** What the command may ask of the page that runs checks. */
export interface Runner {
  ping(): void;
  /** Opens the windows of this many workers, so that the next check need not wait for them. */
  prepare(workers: number): void;
  /** Runs a job, whose server is on this line of the relay. */
  check(job: Job, line: number): Promise<Report>;
  abort(reason: string): void;
  /** Ends the mounts that are under way, and records them as hangs. */
  haltViews(text: string): void;
}

/** What `viewlab open` tells the playground. */
export interface Follower {
  /** The View's file has changed. */
  saved(name: string, html: string): void;
  /** The server's files have changed. */
  changed(): void;
}
