import { isOpaqueOnly } from "../host/sandbox/opaque-only";
import type { History, Played, PlayOptions } from "../host/scenario-player";
import type { AnyScenario, Step } from "../scenarios/scenario";
import { haltOf } from "../trace/queries";
import type { Halt } from "../trace/trace";
import type { ViewResource } from "../trace/view-resource";
import { CheckWorker, type CallToPlay } from "./check-worker";
import { Pool } from "./pool";

/** These halts depend on real time or on the browser's memory, and so on what else the machine is doing. */
const HALTS_FROM_LOAD: Halt["cause"][] = ["hang", "no-handshake", "unobservable"];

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
  readonly #first: CheckWorker;
  readonly #pool: Pool<CheckWorker>;
  readonly #stopped: AbortSignal;
  readonly #isWebKit: boolean;
  readonly #byContainer = new Map<HTMLElement | undefined, CheckWorker>();
  /** The HTML of the Views for which a scenario had to be played again. All their further mounts play alone. */
  readonly #halting = new Set<string | undefined>();

  constructor(options: WorkersOptions, closed: AbortSignal) {
    const { workers, signal = closed } = options;
    const addWorker = (container: HTMLElement): CheckWorker => {
      const worker = new CheckWorker({ ...options, container }, closed);
      this.#byContainer.set(container, worker);
      return worker;
    };
    this.#first = addWorker(options.container);
    this.#isWebKit = options.browser === "webkit";
    this.#stopped = AbortSignal.any([signal, closed]);
    this.#pool = new Pool(this.#first, workers?.count ?? 1, async (number) => {
      const container = await workers?.open(number);
      return container && addWorker(container);
    });
  }

  async play(
    scenario: AnyScenario,
    call: CallToPlay,
    history: History,
    onStart: () => void,
  ): Promise<Played> {
    const demands = {
      alone: () => this.#playsAlone(scenario, call.view, history),
      worker: this.#workerFor(scenario, history),
    };
    const played = await this.#pool.run(demands, async (worker, isAlone) => {
      this.#stopped.throwIfAborted();
      onStart();
      const played = await worker.play(scenario, call, history);
      this.#stopped.throwIfAborted();
      if (!this.#needsSecondTry(played, call.view, isAlone)) return played;
      this.#halting.add(call.view?.html);
      return undefined;
    });
    return played ?? this.play(scenario, call, history, onStart);
  }

  #needsSecondTry({ trace }: Played, view: ViewResource | undefined, wasAlone: boolean): boolean {
    const cause = haltOf(trace)?.cause;
    if (!cause || !HALTS_FROM_LOAD.includes(cause)) return false;
    // In WebKit, any long pause of the whole browser looks like a hang.
    return !wasAlone || (this.#isWebKit && cause === "hang" && !this.#halting.has(view?.html));
  }

  #playsAlone(scenario: AnyScenario, view: ViewResource | undefined, { earlier }: History): boolean {
    // A scenario that may change the server's state plays alone, so that its order among the reads is fixed.
    if ("request" in scenario) return scenario.request === "call";
    if (scenario.reach === "consented" || scenario.alone) return true;
    // To restore the storage that a remount expects, the mount before it may be played again.
    if (scenario.remounts && earlier?.kept?.origin) return true;
    // Frames without an origin all share one process, whichever window they are in.
    return this.#halting.has(view?.html) || (!!view && isOpaqueOnly(view));
  }

  #workerFor(scenario: AnyScenario, { earlier }: History): CheckWorker | undefined {
    if ("request" in scenario) return undefined;
    // What a View has stored exists only in the window that it ran in.
    if (scenario.remounts && earlier) return this.#byContainer.get(earlier.container);
    // Explorations all use the first worker, so that they take turns. They share one budget of calls.
    return scenario.steps.some(isExploring) ? this.#first : undefined;
  }
}

function isExploring(step: Step): boolean {
  return step.do === "explore" || (step.do === "act" && !step.given);
}
