import { isOpaqueOnly } from "../host/sandbox/opaque-only";
import type { History, Played, PlayOptions } from "../host/scenario-player";
import type { AnyScenario } from "../scenarios/scenario";
import { haltOf } from "../trace/queries";
import type { ViewResource } from "../trace/view-resource";
import { Pool } from "./pool";
import { Stage, type StagedCall } from "./stage";

/** Further places to mount Views in, each in a window and a process of its own. */
export interface WorkerWindows {
  /** How many scenarios may play at once. */
  count: number;
  /**
   * Returns the container of worker `number` (2 or more), or `undefined` if the browser cannot provide one.
   */
  open(number: number): Promise<HTMLElement | undefined>;
}

export interface WorkersOptions extends PlayOptions {
  workers?: WorkerWindows;
  signal?: AbortSignal;
}

/** Plays scenarios side by side, but only where that cannot change their Traces. */
export class Workers {
  readonly #first: Stage;
  readonly #pool: Pool<Stage>;
  readonly #stopped: AbortSignal;
  readonly #stageOf = new WeakMap<Played, Stage>();
  /** The HTML of the Views that have halted while other mounts were running. */
  readonly #halting = new Set<string | undefined>();

  constructor(options: WorkersOptions, closed: AbortSignal) {
    const { workers, signal = closed } = options;
    this.#first = new Stage(options, closed);
    this.#stopped = AbortSignal.any([signal, closed]);
    this.#pool = new Pool(this.#first, workers?.count ?? 1, async (number) => {
      const container = await workers?.open(number);
      return container && new Stage({ ...options, container }, closed);
    });
  }

  async play(
    scenario: AnyScenario,
    call: StagedCall,
    history: History,
    onStart: () => void,
  ): Promise<Played> {
    const demands = {
      alone: () => this.#playsAlone(scenario, call.view),
      worker: this.#stageFor(scenario, history),
    };
    const played = await this.#pool.run(demands, async (stage, isAlone) => {
      this.#stopped.throwIfAborted();
      onStart();
      const played = await stage.play(scenario, call, history);
      this.#stopped.throwIfAborted();
      this.#stageOf.set(played, stage);
      if (isAlone || !haltOf(played.trace)) return played;
      // Halts depend on real time and on the browser's memory, so another mount may have caused this one. The
      // scenario is played again, alone.
      this.#halting.add(call.view?.html);
      return undefined;
    });
    return played ?? this.play(scenario, call, history, onStart);
  }

  #playsAlone(scenario: AnyScenario, view?: ViewResource): boolean {
    // A scenario that may change the server's state plays alone, so that its order among the reads is fixed.
    if ("request" in scenario) return scenario.request === "call";
    if (scenario.reach === "consented" || scenario.alone) return true;
    // Frames without an origin all share one process, whichever window they are in.
    return this.#halting.has(view?.html) || (!!view && isOpaqueOnly(view));
  }

  #stageFor(scenario: AnyScenario, { earlier }: History): Stage | undefined {
    if ("request" in scenario) return undefined;
    // What a View has stored exists only in the window that it ran in.
    if (scenario.remounts && earlier) return this.#stageOf.get(earlier);
    // Explorations all use the first worker, so that they take turns. They share one budget of calls.
    return scenario.steps.some((step) => step.do === "explore") ? this.#first : undefined;
  }
}
