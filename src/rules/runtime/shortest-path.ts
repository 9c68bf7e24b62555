// The explorer does many things in one mount, so an error in it may owe something to any of them. Here the error is
// provoked again, in a fresh mount and by as few actions as will do.
import { alongPath, withoutGiven } from "../../scenarios/exploring";
import type { Scenario } from "../../scenarios/scenario";
import type { Action } from "../../trace/action";
import { effectsOf, endsPath, isRefusal, type ActionEvent } from "../../trace/exploration";
import { between, eventsOf, lastActionBefore } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import { hash } from "../../values/hash";
import type { Evidence } from "../rule";
import { describeError, errorsOf, type Thrown } from "../thrown";

/** Each try is a mount. */
const MAX_TRIES = 10;
/** Paths up to this long are not worth the mounts that shortening them takes. */
const SHORT_ENOUGH = 2;

export interface Provoked {
  trace: Trace;
  error: Thrown;
}

const isDeadEnd = (event: TraceEvent): boolean => endsPath(event) || isRefusal(event);

/** An error from there on is for protocol/survives-refusal or sandbox/blocked-apis, or may be Viewlab's own doing. */
export function untilDeadEnd(trace: Trace): Trace {
  const first = eventsOf(trace, "action").find(({ given }) => !given);
  return between(trace, undefined, first && between(trace, first).events.find(isDeadEnd));
}

/** Nothing if the error does not come without a dead end before it. */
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
  const direct = withoutGiven(scenario, last.path);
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
    withoutGiven(scenario, lastActionBefore(trace, error)?.path ?? []);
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
