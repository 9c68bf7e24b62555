// The sequences of steps that scenarios are made of.
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Traits } from "../profiles/traits";
import type { PictureLabel } from "../trace/trace";
import type { JsonObject } from "../values/json";
import type { Step } from "./scenario";
import { evenly } from "./shapes";
import type { TimedPartial } from "./stream";

/**
 * The View time set aside for the stream. It is the same with or without partials, so that pictures compare.
 */
export const STREAM_MS = 3000;
export const SETTLE_MS = 5000;
/** Deliberately not a whole second, after which many animations are back where they started. */
const MOMENT_MS = 1130;
const TOOL_MS = 200;
/** Long enough for a debounced render to see each shape. */
const SHAPE_MS = 600;
/** By then the browser has painted whatever a partial left on screen. */
const PAINTED_MS = 40;
const MAX_PICTURED_SHAPES = 80;

export const OPENING: Step[] = [wait(100), picture("waiting")];
export const ENDING: Step[] = [wait(SETTLE_MS), picture("final"), wait(MOMENT_MS), picture("later")];
export const TEARDOWN: Step = { do: "teardown" };

export function wait(ms: number): Step {
  return { do: "wait", ms };
}

export function picture(label: PictureLabel): Step {
  return { do: "picture", label };
}

/** The steps that lead up to a picture. */
export function beforePicture(steps: Step[], label: PictureLabel): Step[] {
  const position = steps.findIndex((step) => step.do === "picture" && step.label === label);
  return position < 0 ? steps : steps.slice(0, position);
}

export function partial(toolArguments: JsonObject): Step {
  return { do: "partial", arguments: toolArguments };
}

export interface Data {
  arguments?: JsonObject;
  result?: CallToolResult;
}

/** The steps that deliver the input and the result, in the way that a host does. */
export function delivery(manner: Traits["delivery"], data: Data = {}): Step[] {
  const [input, result]: [Step, Step] = [
    { do: "input", arguments: data.arguments },
    { do: "result", result: data.result },
  ];
  return manner === "in-order" ? [input, wait(TOOL_MS), picture("working"), result] : [input, result];
}

/** Sends each shape as a partial with time to render, and stalls after the last. */
export function oneByOne(shapes: JsonObject[]): Step[] {
  const pictured = new Set(evenly(shapes, MAX_PICTURED_SHAPES));
  const pause = (ms: number): Step => ({ do: "wait", ms, unpainted: true });
  const watched: Step[] = [
    pause(PAINTED_MS),
    { do: "picture-summary" },
    pause(SHAPE_MS - PAINTED_MS),
    { do: "picture-summary" },
  ];
  return [
    ...OPENING,
    wait(MOMENT_MS),
    picture("later"),
    ...shapes.flatMap((shape) => [partial(shape), ...(pictured.has(shape) ? watched : [pause(SHAPE_MS)])]),
    wait(SETTLE_MS),
  ];
}

/** The recording's own rhythm, sped up to fit if need be, ending just before the input. */
export function paced(stream: TimedPartial[]): Step[] {
  const endMs = stream.at(-1)?.atMs ?? 0;
  const scale = Math.min(1, STREAM_MS / endMs);
  let nowMs = 0;
  const steps = stream.flatMap(({ atMs, ...healed }): Step[] => {
    const ms = Math.max(0, Math.round(STREAM_MS - (endMs - atMs) * scale) - nowMs);
    nowMs += ms;
    return [
      { do: "wait", ms, unpainted: true },
      { do: "partial", ...healed },
    ];
  });
  return steps.length > 0 ? steps : [wait(STREAM_MS)];
}
