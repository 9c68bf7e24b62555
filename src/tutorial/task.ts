// The types and steps in which a lesson's `tasks.ts` says what the lesson requires besides its rules.
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Step } from "../scenarios/scenario";
import { picture, wait } from "../scenarios/steps";
import type { JsonObject } from "../values/json";

/** Something that the app must do, in this lesson and in all later ones. */
export interface Task {
  /** What is true once the task is done. This text is shown to the learner. */
  goal: string;
  /** Overrides for the host's initial context. */
  context?: McpUiHostContext;
  /** Makes the host delay its reply to `ui/initialize`. */
  slowHandshake?: true;
  /** What the host and the user do. */
  when: (Step | Step[])[];
  /** What the host and the user do in a second mount. If this is set, the second mount is the one that is judged. */
  afterRemount?: (Step | Step[])[];
  /** The learner is shown the `otherwise` message of the first expectation that does not hold. */
  expect: (Expectation & { otherwise: string })[];
}

export type Expectation =
  /** What the View shows, or does not show, at the end of the mount. */
  | { shows: ContentMatcher }
  | { hides: ContentMatcher }
  /** A message between host and View, in either direction. `with` is a pattern for its `params`. */
  | { sent: string; with?: Pattern; once?: true }
  | { neverSent: string; with?: Pattern }
  /** Each entry is the first message with that method or, written as `reply:METHOD`, the reply to that message. */
  | { inOrder: string[] }
  | { modelSeesTools: string[] };

export type ContentMatcher =
  | string
  | RegExp
  /** An enabled control, identified by its label. */
  | { control: string }
  /** A pattern that is tested on each element's appearance: see `PictureNode.looks`. */
  | { looks: RegExp }
  | { spinner: true }
  /** Any text that was not there before `CANCEL`. */
  | { newText: true };

/** Objects and lists may hold more than their pattern does. A regular expression is tested on a value's JSON. */
export type Pattern = string | number | boolean | RegExp | Pattern[] | { [key: string]: Pattern };

/** Time for the View to draw what it has been sent. */
const DRAW = wait(1000);

export { wait };
export const INPUT: Step[] = [{ do: "input" }, DRAW];
export const CALL: Step[] = [...INPUT, { do: "result" }, DRAW];
export const CANCEL: Step[] = [picture("working"), { do: "cancel" }, DRAW];
/** During this teardown the host is slow to answer the View's requests, which shows whether the View waits for them. */
export const TEARDOWN: Step[] = [{ do: "teardown", busyMs: 100 }];

export const partial = (trip: JsonObject): Step[] => [{ do: "partial", arguments: trip }, DRAW];
export const result = (given: CallToolResult): Step[] => [{ do: "result", result: given }, DRAW];
export const changeContext = (change: McpUiHostContext): Step[] => [{ do: "context", change }, DRAW];
export const click = (on: string): Step => ({ do: "act", action: { do: "click", on }, given: true });
export const fill = (on: string, value: string): Step => ({
  do: "act",
  action: { do: "fill", on, value },
  given: true,
});
