// How much of a View the explorer has reached.
import { describePath, type Action } from "../trace/action";
import { explorationIn, MAX_ACTIONS, MAX_DEPTH, openLeads, pathTo, screensIn } from "../trace/exploration";
import { lastActionBefore, pictureEvent } from "../trace/queries";
import { snapshotAt, type Snapshot } from "../trace/snapshot";
import type { Trace } from "../trace/trace";
import { distinct, groupBy } from "../values/lists";

export interface Coverage {
  tool: string;
  host: string;
  target?: string;
  case?: string;
  /** The first screen, and each that has structure which no earlier one had. */
  screens: { steps: Action[]; snapshot?: Snapshot }[];
  /** `alike` counts the controls that were skipped because similar ones were used. */
  controls: { found: number; used: number; alike: number };
  /** The paths that were not followed to their end. The screens behind them were not judged. */
  unexplored: { steps: Action[]; reason: string }[];
}

const MAX_LISTED = 5;

/** Computes the coverage from the Traces of one exploration, which must be in the order of play. */
export function coverageOf(
  traces: Trace[],
): Pick<Coverage, "screens" | "controls" | "unexplored"> | undefined {
  const [first] = traces;
  const exploration = traces.map(explorationIn).findLast(Boolean);
  const start = first && pictureEvent(first, "shown");
  if (!exploration || !start) return undefined;
  const screens = [
    { trace: first, event: start },
    ...traces.flatMap((trace) => screensIn(trace).map((event) => ({ trace, event }))),
  ];

  const leads = Object.entries(exploration.leads).filter(([, { feature }]) => !feature);
  const controls = groupBy(leads, ([, { action, parent }]) =>
    JSON.stringify([action.on, action.nth, parent]),
  );
  const open = openLeads(exploration);
  const whyOpen =
    exploration.actions >= MAX_ACTIONS
      ? `The explorer had used up its ${MAX_ACTIONS} actions. Add a case whose steps lead nearer to this control.`
      : `The explorer found no way back to this control. Add a case whose steps lead there.`;
  const unexplored = leads.flatMap(([key, { deadEnd }]) => {
    const steps = pathTo(exploration, key);
    const reason = deadEnd ?? (open.includes(key) ? whyOpen : undefined);
    return reason === undefined ? [] : { steps, reason };
  });
  return {
    screens: distinct(
      screens.map(({ trace, event }) => ({
        steps: lastActionBefore(trace, event)?.path ?? [],
        snapshot: snapshotAt(trace.events, event.index),
      })),
      ({ steps }) => JSON.stringify(steps),
    ),
    controls: {
      found: controls.length + exploration.alike,
      used: controls.filter((group) => group.some(([, { outcome }]) => outcome)).length,
      alike: exploration.alike,
    },
    unexplored: [...unexplored, ...tooDeep(exploration.deepest)],
  };

  function tooDeep(key: string | undefined): Coverage["unexplored"] {
    const reason = `The explorer goes ${MAX_DEPTH} actions deep. Add a case with these steps to go on from there.`;
    return key === undefined || !exploration ? [] : [{ steps: pathTo(exploration, key), reason }];
  }
}

/** Such as "Explored 3 screens, and used 12 of 60 controls; 44 more are like those." */
export function describeCoverage({
  screens,
  controls: { found, used, alike },
  case: name,
}: Coverage): string {
  const where = name === undefined ? "Explored" : `In the case "${name}", explored`;
  const count = `${where} ${screens.length} ${screens.length === 1 ? "screen" : "screens"}`;
  if (found === 0) return `${count}, which has no controls.`;
  return `${count}, and used ${used} of ${found} ${found === 1 ? "control" : "controls"}${alike > 0 ? `; ${alike} of the rest are like those` : ""}.`;
}

/** A line for each of the first few paths that were not followed to their end. */
export function describeUnexplored({ unexplored }: Coverage, limit = MAX_LISTED): string[] {
  const lines = unexplored
    .slice(0, limit)
    .map(({ steps, reason }) => `Not explored beyond: ${describePath(steps)}. ${reason}`);
  const more = unexplored.length - lines.length;
  return more > 0 ? [...lines, `The JSON and HTML reports list ${more} more.`] : lines;
}
