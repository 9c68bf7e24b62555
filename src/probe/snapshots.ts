import type { SnapshotChange } from "../trace/trace";
import { copyOfDocument, cssOf } from "./inert-copy";
import type { Observe } from "./link";
import { allAnimations } from "./rendered-tree";

const LEAST_INTERVAL_MS = 40;
/** Snapshots take at most a tenth of the View's thread. */
const REST_PER_MS_WORKED = 9;
/**
 * The interval grows with the total size of the snapshots, so that a View that never rests cannot fill
 * memory.
 */
const CHARACTERS_PER_MS_OF_INTERVAL = 50_000;
/**
 * Drawing on a canvas is not a mutation, so one more snapshot is taken this long after a burst of activity.
 */
const FOLLOW_UP_MS = 400;

const { setTimeout, clearTimeout } = window;

/** Reports how the document looks, each time that it is asked and something has changed. */
export class Snapshots {
  readonly #observe: Observe;
  readonly #sheetNumbers = new Map<string, number>();
  #last?: string;
  #charactersTaken = 0;
  #due = false;
  #watchEnd?: (animation: Animation) => void;
  #followUpTimer?: number;
  #notBeforeMs = 0;

  constructor(observe: Observe) {
    this.#observe = observe;
  }

  take(): void {
    const root = document.documentElement;
    // CSS animations and transitions need no copying, since the style sheets describe them.
    const scripted = allAnimations().filter((animation) => animation.constructor === Animation);
    for (const animation of scripted) this.#watchEnd?.(animation);
    const newSheets: string[] = [];
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets].map((sheet) => {
      const css = cssOf(sheet);
      if (!this.#sheetNumbers.has(css)) {
        this.#sheetNumbers.set(css, this.#sheetNumbers.size);
        newSheets.push(css);
      }
      return this.#sheetNumbers.get(css) ?? 0;
    });
    const { html, ...rest }: Omit<SnapshotChange, "newSheets"> = {
      html: copyOfDocument(scripted),
      sheets,
      colorScheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
      width: innerWidth,
      height: innerHeight,
      contentHeight: root.scrollHeight > root.clientHeight ? root.scrollHeight : root.offsetHeight,
    };
    const state = JSON.stringify(rest) + html;
    if (state === this.#last) return;
    const first = this.#last === undefined && ({ first: true } as const);
    this.#last = state;
    this.#charactersTaken += state.length + newSheets.join("").length;
    this.#observe({ kind: "snapshot", html, newSheets, ...rest, ...first });
  }

  /**
   * Takes a snapshot after anything that may change the document. Returns a function that watches a shadow
   * root.
   */
  follow(): (root: Node) => void {
    const soon = (): void => this.#takeSoon();
    const observer = new MutationObserver(soon);
    const watch = (root: Node): void =>
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    watch(document);
    this.#watchEnd = (animation) => animation.addEventListener("finish", soon);
    for (const type of ["message", "resize", "input", "pointerup", "keyup", "wheel", "scroll"])
      addEventListener(type, soon, { capture: true, passive: true });
    return watch;
  }

  #takeSoon(): void {
    if (this.#due) return;
    this.#due = true;
    setTimeout(() => {
      const startedMs = performance.now();
      this.#due = false;
      this.take();
      const endedMs = performance.now();
      const restMs = Math.max(
        LEAST_INTERVAL_MS,
        (endedMs - startedMs) * REST_PER_MS_WORKED,
        this.#charactersTaken / CHARACTERS_PER_MS_OF_INTERVAL,
      );
      this.#notBeforeMs = endedMs + restMs;
      clearTimeout(this.#followUpTimer);
      this.#followUpTimer = setTimeout(() => this.take(), restMs + FOLLOW_UP_MS);
    }, this.#notBeforeMs - performance.now());
  }
}
