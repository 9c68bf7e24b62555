import type { Scenario, Step } from "../scenarios/scenario";
import { withPartials } from "../scenarios/variants";
import type { Trace } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import type { JsonObject } from "../values/json";
import type { Evidence } from "./rule";

/** Each try costs a mount. */
const MAX_TRIES = 12;
const MAX_NAMED = 3;

type PartialStep = Extract<Step, { do: "partial" }>;

interface Shrunk {
  /** A Trace that still fails, and its partials. */
  trace: Trace;
  partials: JsonObject[];
}

/**
 * Cuts a failing scenario down to the fewest partials that still fail, and a single one to the fewest keys.
 * `count` is how many partials had been sent when it failed.
 */
export async function shrink(
  evidence: Evidence,
  scenario: Scenario,
  fails: (trace: Trace) => unknown,
  count = Infinity,
): Promise<Shrunk> {
  const steps = scenario.steps.filter((step) => step.do === "partial").slice(0, count);
  let kept = new Map(steps.map((step) => [step, step.arguments]));
  let trace = await evidence.attempt(scenario);
  let tries = 0;

  async function accept(entries: [PartialStep, JsonObject][]): Promise<boolean> {
    if (tries++ >= MAX_TRIES) return false;
    const candidate = await evidence.attempt(withPartials(scenario, `shrunk-${tries}`, new Map(entries)));
    if (!(await fails(candidate))) return false;
    [kept, trace] = [new Map(entries), candidate];
    return true;
  }

  // Most faults need only the last partial before them, so that one is tried alone first.
  if (kept.size > 1) await accept([...kept].slice(-1));
  for (let size = Math.ceil(kept.size / 2); kept.size > 1 && tries < MAX_TRIES; size = Math.ceil(size / 2)) {
    for (let start = 0; start < kept.size && size < kept.size;) {
      if (!(await accept([...kept].toSpliced(start, size)))) start += size;
    }
    if (size === 1) break;
  }

  // A model may write keys in any order, so all but the one being written may be absent.
  const [only] = kept.size === 1 ? kept.keys() : [];
  for (const key of only ? Object.keys(only.arguments).slice(0, -1) : []) {
    const fewer = Object.entries(kept.get(only as PartialStep) ?? {}).filter(([name]) => name !== key);
    await accept([[only as PartialStep, Object.fromEntries(fewer)]]);
  }
  return { trace, partials: [...kept.values()] };
}

export function describePartials(partials: JsonObject[]): string {
  const named = partials
    .slice(-MAX_NAMED)
    .map((partial) => excerpt(partial))
    .join(", then ");
  return partials.length > MAX_NAMED ? `${partials.length} partials that end with ${named}` : named;
}
