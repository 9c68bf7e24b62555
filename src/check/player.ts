import type { Played } from "../host/scenario-player";
import { withShortenedHtml } from "../report/saved";
import { keyOf } from "../scenarios/key";
import type { AnyScenario, Scenario } from "../scenarios/scenario";
import { between, haltOf } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";

type PlayOnce = (scenario: AnyScenario, earlier?: Played) => Promise<Played>;

/** Plays the scenarios of one call, each once. A Trace depends on its scenario alone, and not on the order. */
export class Player {
  readonly #playOnce: PlayOnce;
  readonly #byKey = new Map<string, Promise<Played>>();
  /** The Traces of the scenarios that have ended, by key. */
  readonly traces: Record<string, Trace> = {};

  constructor(playOnce: PlayOnce) {
    this.#playOnce = playOnce;
  }

  async play(scenario: AnyScenario): Promise<Trace> {
    return (await this.#played(scenario)).trace;
  }

  async #played(scenario: AnyScenario): Promise<Played> {
    const key = keyOf(scenario);
    const playing = this.#byKey.get(key) ?? this.#playAnew(scenario);
    this.#byKey.set(key, playing);
    const played = await playing;
    this.traces[key] = played.trace;
    return played;
  }

  async #playAnew(scenario: AnyScenario): Promise<Played> {
    if ("request" in scenario) return this.#playOnce(scenario);
    const earlier = scenario.after && (await this.#played(scenario.after));
    const skipped = earlier && skippedAfter(earlier.trace, scenario);
    if (skipped) return { trace: skipped };
    const played = await this.#playOnce(scenario, earlier);
    return { ...played, trace: withShortenedHtml(played.trace) };
  }
}

/**
 * Skips a scenario if the simpler one before it halted. It would halt too, and each hang or missing handshake
 * costs seconds.
 */
function skippedAfter(earlier: Trace, { name, setting, after }: Scenario): Trace | undefined {
  const halt = haltOf(earlier);
  const samePolicy = JSON.stringify(setting.allowances) === JSON.stringify(after?.setting.allowances);
  if (!halt || !samePolicy) return undefined;
  const recorder = new Recorder(name);
  for (const event of between(earlier, undefined, halt).events)
    if (event.kind === "departure") recorder.record({ ...event, since: undefined });
  recorder.record({ ...halt, seenIn: after?.name });
  return recorder.close();
}
