// The explorer takes many actions in one mount, and any of them may have contributed to an error. This module
// provokes the error again in a fresh mount, with as few actions as possible.
import { alongPath, withoutCaseSteps } from "../../scenarios/exploring";
import type { Scenario } from "../../scenarios/scenario";
import type { Action } from "../../trace/action";
import { effectsOf, endsPath, isRefusal, type ActionEvent } from "../../trace/exploration";
import { between, eventsOf, lastActionBefore } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import { hash } from "../../values/hash";
import type { Evidence } from "../rule";
import { describeError, errorsOf, type Thrown } from "../thrown";

/** Each try costs a mount. */
const MAX_TRIES = 10;
/** Paths up to this long are not worth the mounts that shortening them takes. */
const SHORT_ENOUGH = 2;

export interface Provoked {
  trace: Trace;
  error: Thrown;
}

const isDeadEnd = (event: TraceEvent): boolean => endsPath(event) || isRefusal(event);

/**
 * Cuts a Trace at the explorer's first dead end. A later error is left to protocol/survives-refusal or
 * sandbox/blocked-apis, or may have been caused by Viewlab.
 */
export function untilDeadEnd(trace: Trace): Trace {
  const first = eventsOf(trace, "action").find(({ given }) => !given);
  return between(trace, undefined, first && between(trace, first).events.find(isDeadEnd));
}

/** Provokes the error by the shortest path found. Returns nothing if the error only ever follows a dead end. */
export async function byShortestPath(
  evidence: Evidence,
  scenario: Scenario,
  found: Provoked,
): Promise<Provoked | undefined> {
  const { trace, error } = found;
  const last = lastActionBefore(trace, error);
  if (!last || last.given) return found;
  if (between(effectsOf(trace, last), undefined, error).events.some(isDeadEnd)) return undefined;

  const history = eventsOf(between(trace, undefined, error), "action").filter(({ given }) => !given);
  const direct = withoutCaseSteps(scenario, last.path);
  const isClean = untilDeadEnd(trace).events.includes(error);
  if (isClean && history.length === 1) return found;

  let tries = 0;
  async function provoke(path: Action[]): Promise<Provoked | undefined> {
    tries++;
    const suffix = `path-${hash(JSON.stringify(path)).toString(36)}`;
    const replayed = await evidence.followUp(alongPath(scenario, suffix, path, [{ do: "wait", ms: 5000 }]));
    const again = errorsOf(untilDeadEnd(replayed)).find(
      (other) => describeError(other) === describeError(error),
    );
    return again && { trace: replayed, error: again };
  }

  const leadsOn = (action: ActionEvent): boolean =>
    action === last || !effectsOf(trace, action).events.some(isDeadEnd);
  let best = await provoke(direct);
  best ??= await provoke(history.filter(leadsOn).map(({ path }) => path.at(-1) as Action));
  if (!best) return isClean ? found : undefined;

  const pathOf = ({ trace, error }: Provoked): Action[] =>
    withoutCaseSteps(scenario, lastActionBefore(trace, error)?.path ?? []);
  for (let size = Math.floor(pathOf(best).length / 2); size >= 1; size = Math.floor(size / 2)) {
    for (
      let start = 0;
      start + size < pathOf(best).length && pathOf(best).length > SHORT_ENOUGH && tries < MAX_TRIES;
    ) {
      const shorter: Provoked | undefined = await provoke(pathOf(best).toSpliced(start, size));
      if (shorter) best = shorter;
      else start += size;
    }
  }
  return best;
}
