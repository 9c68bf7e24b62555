import { atMost } from "../host/delay";
import type { Kept, MountOptions } from "../host/mount";
import { play, type Run, type Venue } from "../host/player";
import { createSandboxElement, type EmptyProxy } from "../host/sandbox/frame";
import type { Subject } from "../host/subject";
import type { Scenario } from "../scenarios/scenario";
import { haltOf } from "../trace/queries";

/** Plays scenarios one after another under conditions that keep them quick and repeatable. */
export class Stage {
  readonly #venue: Venue;
  readonly #closed = new AbortController();
  /** Keeps the sandbox's process alive between mounts. */
  #keeper = createKeeper();
  #emptyProxy?: EmptyProxy;
  #wasHidden = false;

  constructor(venue: Venue & Pick<MountOptions, "ignore">) {
    this.#venue = venue;
    document.addEventListener("visibilitychange", () => (this.#wasHidden = true), {
      signal: this.#closed.signal,
    });
  }

  async play(scenario: Scenario, subject: Subject, kept?: Kept): Promise<Run> {
    for (;;) {
      // A hidden tab gets no frames, so its Views would never report a size.
      while (document.hidden)
        await new Promise((resolve) =>
          document.addEventListener("visibilitychange", resolve, { once: true }),
        );
      this.#wasHidden = false;
      const { emptyProxy, ...run } = await play(scenario, subject, this.#venue, {
        kept,
        emptyProxy: this.#emptyProxy,
      });
      this.#emptyProxy = emptyProxy;
      const cause = haltOf(run.trace)?.cause;
      if (cause === "hang" || cause === "flood") await this.#replaceProcess();
      if (!this.#wasHidden) return run;
    }
  }

  close(): void {
    this.#venue.container.removeAttribute("style");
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
