import type { JsonObject } from "../recording/json";
import type { Call } from "../recording/recording";
import type { Scenario, Step } from "./scenario";
import { evenly, partialShapes, reverseKeys } from "./shapes";
import { affordablePartials, healedStream, type TimedPartial } from "./stream";

export type Suite = Record<
  "plain" | "stream" | "burst" | "shapes" | "reordered" | "unbounded" | "clicks" | "early-teardown",
  Scenario
>;

/** A roomy test frame is how size faults get shipped. */
const SMALL_FRAME = { startHeight: 150, capped: true };
const LARGE_FRAME = { startHeight: 1500, capped: false };

/** Runs whose pictures are compared give the stream equally long, with or without partials. */
const STREAM_MS = 3000;
/** Long enough for a debounced render to see each shape. */
const SHAPE_MS = 600;
const MAX_SHAPES = 200;
const MAX_BURST = 12;

export const SETTLE_MS = 5000;
export const AFTER_TEARDOWN_MS = 30_000;
export const AFTER_NUDGE_MS = 10_000;

const OPENING: Step[] = [wait(100), { do: "look", label: "waiting" }];
const DELIVERY: Step[] = [{ do: "input" }, wait(200), { do: "result" }, wait(SETTLE_MS)];
// Not a round second, in which many animations come full circle.
const PICTURES: Step[] = [{ do: "look", label: "final" }, wait(1130), { do: "look", label: "later" }];
const TEARDOWN: Step = { do: "teardown" };

/** The mounts that one call is checked in. */
export async function buildSuite(call: Call): Promise<Suite> {
  const stream = await healedStream(call);
  const written = call.arguments ?? stream.at(-1)?.arguments ?? {};
  const shapeCount = affordablePartials(call, MAX_SHAPES);
  const shapes = partialShapes(written, shapeCount);
  const reordered = partialShapes(reverseKeys(written), shapeCount);
  // A stale render shows only if the last partial is visibly short of the input.
  const burst = evenly(shapes.slice(0, Math.ceil(shapes.length * 0.6)), MAX_BURST);

  const scenario = (name: keyof Suite, steps: Step[], rest?: Partial<Scenario>): Scenario => ({
    name,
    frame: SMALL_FRAME,
    reach: "read-only",
    steps,
    ...rest,
  });
  const inOrder = scenario("shapes", oneByOne(shapes));
  const orderMatters = JSON.stringify(written) !== JSON.stringify(reverseKeys(written));
  return {
    plain: scenario(
      "plain",
      [...OPENING, wait(STREAM_MS), ...DELIVERY, ...PICTURES, TEARDOWN, wait(AFTER_TEARDOWN_MS)],
      { reach: "consented" },
    ),
    stream: scenario("stream", [...OPENING, ...paced(stream), ...DELIVERY, ...PICTURES]),
    burst: scenario("burst", [...OPENING, wait(STREAM_MS), ...burst.map(partial), ...DELIVERY, ...PICTURES]),
    shapes: inOrder,
    reordered: orderMatters ? scenario("reordered", oneByOne(reordered)) : inOrder,
    unbounded: scenario(
      "unbounded",
      // The long wait lets a typewriter or a staggered reveal finish before the nudge.
      [
        ...OPENING,
        ...DELIVERY,
        wait(25_000),
        { do: "look", label: "final" },
        { do: "nudge" },
        wait(AFTER_NUDGE_MS),
      ],
      { frame: LARGE_FRAME },
    ),
    clicks: scenario(
      "clicks",
      [...OPENING, ...DELIVERY, { do: "use-view-tools" }, { do: "click-all" }, ...PICTURES],
      { reach: "nothing" },
    ),
    "early-teardown": scenario("early-teardown", [TEARDOWN]),
  };
}

function wait(ms: number): Step {
  return { do: "wait", ms };
}

function partial(toolArguments: JsonObject): Step {
  return { do: "partial", arguments: toolArguments };
}

/** The stream stalls before its end, and the host tears the View down. */
function oneByOne(shapes: JsonObject[]): Step[] {
  const pause: Step = { do: "wait", ms: SHAPE_MS, unpainted: true };
  return [wait(100), ...shapes.flatMap((shape) => [partial(shape), pause]), wait(SETTLE_MS), TEARDOWN];
}

/** The recording's own rhythm, sped up to fit if need be, ending just before the input. */
function paced(stream: TimedPartial[]): Step[] {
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
