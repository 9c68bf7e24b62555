import { playRequest } from "../host/request-player";
import { SHARES_ONE_ORIGIN } from "../host/sandbox/origins";
import { processOf } from "../host/sandbox/process";
import type { ProxyFrame } from "../host/sandbox/proxy-frame";
import { playMount, type History, type Played, type PlayOptions } from "../host/scenario-player";
import type { Subject } from "../host/subject";
import type { AnyScenario } from "../scenarios/scenario";
import type { ViewResource } from "../trace/view-resource";

/**
 * Vite asks for a reload after a save, and again each time it finds a package that it has not bundled yet.
 */
const MAX_RELOADS = 3;

/** A call whose server may have no View to show it in. */
export type CallToPlay = Omit<Subject, "view"> & { view?: ViewResource };

/** Plays scenarios one after another under conditions that keep them quick and repeatable. */
export class CheckWorker {
  readonly #options: PlayOptions;
  readonly #closed: AbortSignal;
  /** Mounts whose storage a remount has used, and so may have changed. */
  readonly #remounted = new WeakSet<Played>();
  /** The proxy that the last mount has vacated, and the HTML of its View. */
  #last?: { html: string; spare?: ProxyFrame };
  #wasHidden = false;

  constructor(options: PlayOptions, closed: AbortSignal) {
    processOf(options.container.ownerDocument).keepAlive();
    closed.addEventListener("abort", () => {
      this.#takeSpareFor(undefined);
      options.container.removeAttribute("style");
    });
    this.#options = options;
    this.#closed = closed;
    document.addEventListener("visibilitychange", () => (this.#wasHidden = true), {
      signal: closed,
    });
  }

  async play(
    scenario: AnyScenario,
    { view, ...call }: CallToPlay,
    { earlier, ...history }: History,
  ): Promise<Played> {
    if ("request" in scenario) return { trace: await playRequest(scenario, call, this.#options.gate) };
    if (!view) throw new Error(`There is no View to play "${scenario.name}" in.`);
    for (let reloads = 0; ;) {
      // A hidden tab gets no frames, so its Views would never report a size.
      while (document.hidden)
        await new Promise((resolve) =>
          document.addEventListener("visibilitychange", resolve, { once: true }),
        );
      this.#wasHidden = false;
      if (scenario.remounts && scenario.after && earlier?.kept?.origin) {
        // A remount must find exactly what the first mount left. If that may have changed, the first is
        // played again.
        if (SHARES_ONE_ORIGIN || this.#remounted.has(earlier))
          earlier = await this.play(
            scenario.after,
            { ...call, view },
            { ...history, earlier: earlier.earlier },
          );
        this.#remounted.add(earlier);
      }
      const options = {
        ...this.#options,
        spare: this.#takeSpareFor(view.html),
        ignoresReloads: reloads >= MAX_RELOADS,
      };
      const played = await playMount(scenario, { ...call, view }, options, { ...history, earlier });
      this.#last = { html: view.html, spare: played.spare };
      if (this.#closed.aborted) this.#takeSpareFor(undefined);
      if (played.outdated) reloads++;
      else if (!this.#wasHidden) return played;
    }
  }

  /** A proxy is reused only by the View that has vacated it. For any other View, it is removed. */
  #takeSpareFor(html: string | undefined): ProxyFrame | undefined {
    const last = this.#last;
    this.#last = undefined;
    return last?.html === html ? last?.spare : void last?.spare?.remove();
  }
}
