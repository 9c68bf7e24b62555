import type { AnyScenario } from "../scenarios/scenario";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";

export function notPlayed({ name }: AnyScenario): Trace {
  const recorder = new Recorder(name);
  const text = `There is no Trace of the scenario "${name}". Run the check again, with this rule.`;
  recorder.record({ kind: "halt", cause: "skipped", text });
  return recorder.close();
}
