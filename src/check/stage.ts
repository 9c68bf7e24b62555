import { atMost } from "../host/delay";
import { playRequest } from "../host/request-player";
import { createSandboxElement, type EmptyProxy } from "../host/sandbox/frame";
import { playMount, type Played, type PlayOptions } from "../host/scenario-player";
import type { Subject } from "../host/subject";
import type { AnyScenario } from "../scenarios/scenario";
import { haltOf } from "../trace/queries";
import type { ViewResource } from "../trace/view-resource";

/** Plays scenarios one after another under conditions that keep them quick and repeatable. */
export class Stage {
  readonly #options: PlayOptions;
  readonly #closed = new AbortController();
  /** Keeps the sandbox's process alive between mounts. */
  #keeper = createKeeper();
  #emptyProxy?: EmptyProxy;
  #wasHidden = false;

  constructor(options: PlayOptions) {
    this.#options = options;
    document.addEventListener("visibilitychange", () => (this.#wasHidden = true), {
      signal: this.#closed.signal,
    });
  }

  async play(
    scenario: AnyScenario,
    { view, ...call }: Omit<Subject, "view"> & { view?: ViewResource },
    earlier?: Played,
  ): Promise<Played> {
    if ("request" in scenario) return { trace: await playRequest(scenario, call, this.#options.gate) };
    if (!view) throw new Error(`There is no View to play "${scenario.name}" in.`);
    for (;;) {
      // A hidden tab gets no frames, so its Views would never report a size.
      while (document.hidden)
        await new Promise((resolve) =>
          document.addEventListener("visibilitychange", resolve, { once: true }),
        );
      this.#wasHidden = false;
      const { emptyProxy, ...played } = await playMount(scenario, { ...call, view }, this.#options, {
        earlier,
        emptyProxy: this.#emptyProxy,
      });
      this.#emptyProxy = emptyProxy;
      const cause = haltOf(played.trace)?.cause;
      if (cause === "hang" || cause === "flood") await this.#replaceProcess();
      if (!this.#wasHidden) return played;
    }
  }

  close(): void {
    this.#options.container.removeAttribute("style");
    this.#closed.abort();
    this.#keeper.remove();
    this.#emptyProxy?.element.remove();
  }

  /** The browser ends a stuck process once no frame lives in it, and reuses one that it has not ended yet. */
  async #replaceProcess(): Promise<void> {
    do {
      this.#keeper.remove();
      this.#keeper = createKeeper();
    } while (!(await loadsSoon(this.#keeper)) && !this.#closed.signal.aborted);
  }
}

export function createKeeper(): HTMLIFrameElement {
  return document.body.appendChild(Object.assign(createSandboxElement(), { hidden: true }));
}

function loadsSoon(frame: HTMLIFrameElement): Promise<Event | undefined> {
  return atMost(2000, new Promise((resolve) => frame.addEventListener("load", resolve)));
}
