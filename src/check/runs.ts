import type { Kept } from "../host/mount";
import type { Run } from "../host/player";
import { hasPartials, type Scenario } from "../scenarios/scenario";
import { haltOf, whyHalted } from "../trace/queries";
import { Recorder } from "../trace/recorder";

type Play = (scenario: Scenario, kept?: Kept) => Promise<Run>;

/** The runs of one call. Scenarios that amount to the same, under whichever host and name, are played once. */
export class Runs {
  readonly #play: Play;
  readonly #byKey = new Map<string, Run & { scenario: Scenario }>();
  readonly #keys = new WeakMap<Scenario, string>();
  readonly #partialIds = new Map<unknown, number>();

  constructor(play: Play) {
    this.#play = play;
  }

  async of(scenario: Scenario): Promise<Run> {
    const key = this.#keyOf(scenario);
    const known = this.#byKey.get(key);
    if (known) return known;

    const kept = scenario.remountOf && (await this.of(scenario.remountOf)).kept;
    const run = this.#skipped(scenario) ?? (await this.#play(scenario, kept));
    this.#byKey.set(key, { ...run, scenario });
    return run;
  }

  /** Partials are large and many, and every host is given the same objects, so they count by identity. */
  #keyOf(scenario: Scenario): string {
    const ids = this.#partialIds;
    const steps = scenario.steps.map((step) => {
      if (step.do !== "partial") return step;
      if (!ids.has(step.arguments)) ids.set(step.arguments, ids.size);
      return ids.get(step.arguments);
    });
    const remountOf = scenario.remountOf && this.#keyOf(scenario.remountOf);
    const key =
      this.#keys.get(scenario) ?? JSON.stringify({ ...scenario, name: undefined, steps, remountOf });
    this.#keys.set(scenario, key);
    return key;
  }

  /** Each hang or missing handshake costs seconds, and one is enough to report. */
  #skipped(next: Scenario): Run | undefined {
    const policyOf = ({ setting }: Scenario): string => JSON.stringify([setting.allowances, setting.domains]);
    const precedent = [...this.#byKey.values()].find(({ scenario, trace }) => {
      const alike =
        scenario.reach === "consented"
          ? next.reach !== "consented"
          : hasPartials(scenario) && hasPartials(next);
      const cause = haltOf(trace)?.cause;
      return alike && cause && cause !== "skipped" && policyOf(scenario) === policyOf(next);
    });
    if (!precedent) return undefined;
    const recorder = new Recorder(next.name);
    recorder.record({ kind: "halt", cause: "skipped", text: whyHalted(precedent.trace) ?? "" });
    return { trace: recorder.trace };
  }
}
