import { getViewDisplayModes } from "@modelcontextprotocol/ext-apps/app-bridge";
import { dimensionsOf, settingOf, type Setting } from "../profiles/setting";
import type { Traits } from "../profiles/traits";
import type { Call } from "../recording/recording";
import type { Action } from "../trace/action";
import type { ViewResource } from "../trace/view-resource";
import type { JsonObject } from "../values/json";
import { NARROW_WIDTH } from "./exploring";
import { keyOf } from "./key";
import { SCREEN_HEIGHT, type Scenario, type Step } from "./scenario";
import { evenly, partialShapes, reverseKeys } from "./shapes";
import {
  delivery,
  ENDING,
  oneByOne,
  OPENING,
  paced,
  partial,
  picture,
  SETTLE_MS,
  STREAM_MS,
  TEARDOWN,
  wait,
  type Data,
} from "./steps";
import { affordablePartials, healedStream, type TimedPartial } from "./stream";
import { variant } from "./variants";

/** Frames start small, since a roomy one would hide sizing faults. */
const SMALL_HEIGHT = 150;
const LARGE_HEIGHT = 1500;
const FIXED_HEIGHT = 240;
const UNUSUAL_INSET = 8;
const MAX_SHAPES = 200;
const BURST_LENGTH = 40;

export const AFTER_TEARDOWN_MS = 30_000;
const AFTER_NUDGE_MS = 10_000;

/** What a call's stream heals to. It is the same for every host. */
export interface Partials {
  /** The arguments, or as much of them as the model wrote. */
  written: JsonObject;
  stream: TimedPartial[];
  shapes: JsonObject[];
  /** Absent if the arguments have only one order. */
  reordered?: JsonObject[];
  burst: JsonObject[];
}

export async function preparePartials(call: Call): Promise<Partials> {
  const stream = await healedStream(call);
  const written = call.arguments ?? stream.at(-1)?.arguments ?? {};
  const count = affordablePartials(call, MAX_SHAPES);
  const shapes = partialShapes(written, count);
  const reversed = reverseKeys(written);
  const orderMatters = JSON.stringify(written) !== JSON.stringify(reversed);
  // A stale render shows only if the last partial is visibly short of the input.
  const early = shapes.slice(0, Math.ceil(shapes.length * 0.6));
  // Short arguments repeat their shapes, as they do while a key or a number is being written.
  const repeats = shapes.length > 1 ? BURST_LENGTH : 1;
  const burst = evenly(
    early.flatMap((shape) => Array<JsonObject>(repeats).fill(shape)),
    Math.min(BURST_LENGTH, count),
  );
  return {
    written,
    stream,
    shapes,
    reordered: orderMatters ? partialShapes(reversed, count) : undefined,
    burst,
  };
}

/** Each scenario uses the host's own setting, except for the one thing that it tests. */
export interface Suite {
  /** The call, delivered and ended in the host's own manner. */
  plain: Scenario;
  /** Does the case's steps, and explores from there. */
  clicks: Scenario;
  /** What other scenarios are compared with: an unhurried call that ends in teardown. In most hosts it is `plain`. */
  baseline: Scenario;
  handshake: Scenario;
  immediate: Scenario;
  shapes: Scenario;
  reordered: Scenario;
  stream: Scenario;
  burst: Scenario;
  cancelled: Record<"before" | "during" | "after", Scenario>;
  /** These three are about the inline container, and so start inline if the View can. */
  unbounded: Scenario;
  moves: Scenario;
  fixed: Scenario;
  dark: Scenario;
  switched: Scenario;
  remount: Scenario;
  /** The baseline with other data, and with steps in place of the wait for the stream. */
  showing(name: string, data: Data, lead?: Step[]): Scenario;
  /** The same scenario with the View's preferred mode ignored, unless the View cannot be shown inline. */
  inline(scenario: Scenario): Scenario;
}

/** The mounts that one call is checked in, for one host. */
export function buildSuite(
  partials: Partials,
  view: ViewResource,
  host: Traits,
  steps: Action[] = [],
): Suite {
  const own = settingOf(host, view);
  const { width } = own.container;
  const staysInPreferredMode = getViewDisplayModes(view.meta)?.includes("inline") === false;
  const inlineContext: Setting["context"] = staysInPreferredMode
    ? own.context
    : { ...own.context, displayMode: "inline" };
  const manner = host.delivery === "held-back" ? "held-back" : "in-order";

  const lifecycle = (data: Data = {}, lead = [wait(STREAM_MS)]): Step[] => [
    ...OPENING,
    ...lead,
    ...delivery(manner, data),
    ...ENDING,
  ];
  const shown = [...OPENING, ...delivery(manner), wait(SETTLE_MS)];
  const atOnce = [...delivery("at-once"), ...ENDING];
  const closing = [TEARDOWN, wait(AFTER_TEARDOWN_MS)];
  const cancel: Step[] = [wait(200), picture("working"), { do: "cancel" }, ...ENDING];
  const eager = host.delivery === "at-once";

  const first = { startHeight: SMALL_HEIGHT, reach: "consented" } as const;
  const plain: Scenario = {
    ...first,
    name: "plain",
    setting: own,
    steps: [...(eager ? atOnce : lifecycle()), ...(host.teardown ? closing : [])],
    handshake: eager ? "eager" : undefined,
  };
  const general: Scenario = { ...first, name: "baseline", setting: own, steps: [...lifecycle(), ...closing] };
  const baseline = keyOf(general) === keyOf(plain) ? plain : general;
  const scenario = (
    name: string,
    steps: Step[],
    setting?: Partial<Setting>,
    rest?: Partial<Scenario>,
  ): Scenario => ({
    name,
    setting: { ...own, ...setting },
    startHeight: SMALL_HEIGHT,
    reach: "read-only",
    steps,
    after: baseline,
    ...rest,
  });
  const { contextChanges } = host;
  const given = steps.map((action): Step => ({ do: "act", action, given: true }));
  if (given.length > 0) given.push(picture("screen"));

  const shapes = scenario("shapes", [...oneByOne(partials.shapes), TEARDOWN]);
  const burst = scenario("burst", lifecycle({}, [wait(STREAM_MS), ...partials.burst.map(partial)]));
  const hasArguments = Object.keys(partials.written).length > 0;
  const insets = Object.entries(host.safeAreaInsets).map(([side, inset]) => [side, inset || UNUSUAL_INSET]);
  // These values differ from the defaults, so that it shows if a context change resets one of them.
  const unusual: Setting["context"] = {
    ...own.context,
    locale: "de-DE",
    safeAreaInsets: Object.fromEntries(insets),
  };
  const containerDimensions =
    own.context.displayMode === "inline"
      ? dimensionsOf(own, own.container)
      : { width, height: SCREEN_HEIGHT };
  const changeThenPicture = (change: Setting["context"], label: Parameters<typeof picture>[0]): Step[] => [
    { do: "context", change },
    wait(1000),
    picture(label),
  ];

  return {
    plain,
    clicks: scenario(
      "clicks",
      [...shown, picture("shown"), { do: "question" }, ...given, { do: "explore" }, ...ENDING],
      {},
      // The calls that the case's steps make need consent, and are made once.
      {
        after:
          steps.length > 0 ? scenario("steps", [...shown, ...given], {}, { ...first, after: plain }) : plain,
      },
    ),
    baseline,
    handshake: scenario("handshake", [TEARDOWN], {}, { handshake: "delayed" }),
    immediate: scenario("immediate", atOnce, {}, { handshake: "eager" }),
    shapes,
    reordered: partials.reordered ? scenario("reordered", oneByOne(partials.reordered)) : shapes,
    // Without arguments, `stream` would do the same as `burst`: send an empty partial just before the input.
    stream: hasArguments ? scenario("stream", lifecycle({}, paced(partials.stream))) : burst,
    burst,
    cancelled: {
      before: scenario("cancel-before-input", [...OPENING, ...cancel]),
      during: scenario("cut-off", [...OPENING, ...partials.burst.slice(-1).map(partial), ...cancel]),
      after: scenario("cancel-after-input", [...OPENING, { do: "input" }, ...cancel]),
    },
    unbounded: scenario(
      "unbounded",
      // The long wait lets a typewriter or a staggered reveal finish before the nudge.
      [...shown, wait(25_000), picture("final"), { do: "nudge" }, wait(AFTER_NUDGE_MS), picture("later")],
      { context: inlineContext, container: { width } },
      { startHeight: LARGE_HEIGHT },
    ),
    moves: scenario(
      "moves",
      [
        ...[...shown, picture("final"), { do: "widen", width } as const, wait(2000), picture("widened")],
        ...[{ do: "display", mode: "fullscreen" } as const, wait(1000)],
        ...[{ do: "display", mode: "inline" } as const, wait(2000), picture("returned")],
      ],
      { context: inlineContext, container: { ...own.container, width: Math.min(width, NARROW_WIDTH) } },
      { contextChanges },
    ),
    fixed: scenario("fixed", [...shown, picture("final")], {
      context: inlineContext,
      container: { width, height: FIXED_HEIGHT },
    }),
    dark: scenario(
      "dark",
      [
        ...[...shown, ...ENDING],
        ...changeThenPicture({ containerDimensions }, "told-size"),
        ...changeThenPicture({ theme: "dark" }, "told-theme"),
      ],
      { context: { ...unusual, theme: "dark" } },
      { contextChanges },
    ),
    switched: scenario(
      "switched",
      [...shown, { do: "context", change: { theme: "dark" } }, ...ENDING],
      {
        context: unusual,
      },
      { contextChanges },
    ),
    remount: scenario("remount", lifecycle(), {}, { remounts: true }),
    showing: (name, data, lead) => scenario(name, lifecycle(data, lead)),
    inline(usual) {
      if (usual.setting.context.displayMode === inlineContext.displayMode) return usual;
      const context: Setting["context"] = { ...usual.setting.context, displayMode: "inline" };
      return variant(usual, "inline", { setting: { ...usual.setting, context } });
    },
  };
}
