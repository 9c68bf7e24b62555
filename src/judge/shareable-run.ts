import { selectRules } from "../rules/catalogue";
import { keyOf } from "../scenarios/key";
import type { AnyScenario } from "../scenarios/scenario";
import type { Secrets } from "../values/secrets";
import { notPlayed } from "./not-played";
import { judgeRun } from "./run";
import type { SavedCall, SavedRun } from "./saved-run";

/**
 * Returns the run without its secrets, in a form that can still be judged. A Trace is stored under a hash of
 * its scenario, and that hash covers any secret in the arguments, the result or the steps. So each Trace is
 * moved to its new hash.
 */
export async function shareableRun(run: SavedRun, secrets: Secrets): Promise<SavedRun> {
  const hidden = secrets.hideIn(run);
  if (hidden === run) return run;
  const oldKeys = new Map<string, string>();
  await visitScenarios(run, (_call, place, scenario) => oldKeys.set(place, keyOf(scenario)));
  const copy = structuredClone(hidden);
  const moved: [SavedCall, string][] = [];
  const used = new Set<string>();
  await visitScenarios(copy, (call, place, scenario) => {
    const [key, old = ""] = [keyOf(scenario), oldKeys.get(place)];
    used.add(key);
    const trace = call.traces[old];
    if (call.traces[key] || !trace) return;
    call.traces[key] = trace;
    moved.push([call, old]);
  });
  for (const [{ traces }, old] of moved) if (!used.has(old)) Reflect.deleteProperty(traces, old);
  return copy;
}

/**
 * Judges the run, only to learn which scenarios its rules ask for. `place` identifies a scenario by its
 * position in the run, and not by its content.
 */
async function visitScenarios(
  run: SavedRun,
  visit: (call: SavedCall, place: string, scenario: AnyScenario) => void,
): Promise<void> {
  const calls = run.tools.flatMap((tool) => tool.calls);
  const counts = new Map<string, number>();
  await judgeRun(run, {
    rules: selectRules(run.rules),
    playerOf: (call) => async (scenario, progress) => {
      const { host, judged } = progress();
      const name = JSON.stringify([calls.indexOf(call), host, judged, scenario.name]);
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      visit(call, name + count, scenario);
      return call.traces[keyOf(scenario)] ?? notPlayed(scenario);
    },
  });
}
