// What a lesson asks for, beside its rules. A lesson's `tasks.ts` is written in these words.
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Step } from "../scenarios/scenario";
import { picture, wait } from "../scenarios/steps";
import type { JsonObject } from "../values/json";

/** Something that the app must do, in this lesson and in all later ones. */
export interface Task {
  /** What holds once it is done. The learner reads this. */
  goal: string;
  /** What the host's context holds from the start, beside the usual. */
  context?: McpUiHostContext;
  /** The host takes its time to reply to `ui/initialize`. */
  slowHandshake?: true;
  /** What the host and the user do. */
  when: (Step | Step[])[];
  /** What they do in a second mount, which is then the one that is judged. */
  afterRemount?: (Step | Step[])[];
  /** The learner is told the `otherwise` of the first that does not hold. */
  expect: (Expectation & { otherwise: string })[];
}

export type Expectation =
  /** At the end of the mount. */
  | { shows: Sight }
  | { hides: Sight }
  /** Between host and View, in either direction. `with` is a pattern for its `params`. */
  | { sent: string; with?: Pattern; once?: true }
  | { neverSent: string; with?: Pattern }
  /** Each is the first message with that method or, as `reply:METHOD`, the reply to it. */
  | { inOrder: string[] }
  | { modelSeesTools: string[] };

export type Sight =
  | string
  | RegExp
  /** One that is enabled, by its label. */
  | { control: string }
  /** Tested on how each element looks: see `PictureNode.looks`. */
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
/** The host is slow to answer what the View asks meanwhile, which shows whether the View waits for that. */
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
