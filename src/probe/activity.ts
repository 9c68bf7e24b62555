import { AnimationFinisher } from "./animation-finisher";
import { intercept } from "./intercept";
import { nextEvent, PATIENCE_MS, realTimeout, SHORT_PATIENCE_MS, type PendingWork } from "./pending-work";
import { allRoots } from "./rendered-tree";

// Saved before the frozen clock replaces `requestAnimationFrame`.
const realFrame = requestAnimationFrame.bind(window);

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** The elements that the browser fetches something for, and that then fire `load` or `error`. */
const LOADING = `script[src]:not([nomodule]):is(:not([type]), [type=""], [type=module], [type$=script i]),
  link[rel=stylesheet][href]:not([href=""], [disabled]):is(:not([type]), [type="text/css" i])`;

const POLL_MS = 4;
/** Frameworks take a few tasks to act on a message, so we wait for this many in a row with no mutation. */
const QUIET_TASKS = 3;
const MAX_TASKS = 30;
const MAX_OBSERVED_ELEMENTS = 200;

/** Knows whether the View's window has come to rest: its work, its document and its layout. */
export class Activity {
  /** When the document last changed, in View time. */
  changedAtMs = 0;
  readonly #work: PendingWork;
  readonly #tasks = new MessageChannel();
  readonly #resizeTargets = new Set<Element>();
  readonly #awaitedElements = new WeakMap<Element, string>();
  readonly #finisher = new AnimationFinisher();
  #mutations = 0;
  #paintedLayout = "";

  constructor(work: PendingWork) {
    this.#work = work;
  }

  /** Starts to watch the document for changes. Returns a function that does the same for a shadow root. */
  watch(now: () => number): (root: Node) => void {
    let awaitsEachLoad = false;
    const onMutations = (records: MutationRecord[]): void => {
      this.#mutations++;
      // The SDK restyles the root element whenever it measures.
      if (records.some(({ target }) => target !== document.documentElement)) this.changedAtMs = now();
      if (awaitsEachLoad) this.#awaitLoads(records.flatMap((record) => [...record.addedNodes]));
    };
    const observer = new MutationObserver(onMutations);
    // Until the document has loaded, waiting for that covers its scripts and style sheets. Their own events may be
    // over before they are seen here, as when the policy blocks a script.
    void this.#work.track(nextEvent(window, "load"));
    const awaitEachLoad = (): void => {
      if (!awaitsEachLoad) onMutations(observer.takeRecords());
      awaitsEachLoad = true;
    };
    document.addEventListener(
      "readystatechange",
      () => document.readyState === "complete" && awaitEachLoad(),
    );
    realTimeout(awaitEachLoad, PATIENCE_MS);
    const watchRoot = (root: Node): void =>
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    watchRoot(document);

    intercept(ResizeObserver.prototype, "observe", (callOriginal, [target]) => {
      callOriginal();
      if (this.#resizeTargets.size < MAX_OBSERVED_ELEMENTS) this.#resizeTargets.add(target as Element);
      this.#paintedLayout = "";
    });
    const observeIntersection = IntersectionObserver.prototype.observe;
    intercept(IntersectionObserver.prototype, "observe", (callOriginal, [target]) => {
      callOriginal();
      const firstReport = new Promise((resolve) => {
        const companion = new IntersectionObserver(() => resolve(companion.disconnect()));
        observeIntersection.call(companion, target as Element);
      });
      void this.#work.track(firstReport, SHORT_PATIENCE_MS);
    });
    return watchRoot;
  }

  /**
   * Returns a key that changes whenever the document does (see `StepResult.revision`). It includes the values of
   * fields, since setting one is not a mutation. There is no key if the View has a canvas or a frame, since
   * drawing in those cannot be detected.
   */
  revision(): string | undefined {
    const unwatched = allRoots().flatMap((root) => [
      ...root.querySelectorAll("canvas, iframe, input, textarea, select"),
    ]);
    if (unwatched.some((element) => element.matches("canvas, iframe"))) return undefined;
    const values = (unwatched as HTMLInputElement[]).map(({ value, checked }) => [value, checked]);
    return JSON.stringify([this.#mutations, innerWidth, innerHeight, values]);
  }

  /** Lets the View finish what it can without its clock moving. */
  async rest(paint: boolean, nowMs: number): Promise<"calm" | "painted" | "working"> {
    await this.#drainTasks();
    this.#awaitImages();
    if (this.#work.isBusy) {
      await new Promise((resolve) => realTimeout(resolve, POLL_MS));
      return "working";
    }
    // Finish animations even if no frame is painted. Otherwise their progress would depend on real time.
    const animated = this.#finisher.finishAll(nowMs);
    if (animated) await this.#drainTasks();
    if (!paint) return "calm";
    const layout = this.#layout();
    if (document.fonts.status === "loading") void this.#work.track(document.fonts.ready);
    if (!animated && layout === this.#paintedLayout && !this.#work.isBusy) return "calm";
    this.#paintedLayout = layout;
    // Only a real frame runs resize observers. The timeout is for a tab that gets none.
    await new Promise((resolve) => [realFrame(resolve), realTimeout(resolve, SHORT_PATIENCE_MS)]);
    await this.#drainTasks();
    return "painted";
  }

  async #drainTasks(): Promise<void> {
    for (let quiet = 0, all = 0; quiet < QUIET_TASKS && all < MAX_TASKS; all++) {
      const before = this.#mutations;
      await new Promise((resolve) => {
        this.#tasks.port1.onmessage = resolve;
        this.#tasks.port2.postMessage(null);
      });
      quiet = this.#mutations === before ? quiet + 1 : 0;
    }
  }

  #awaitLoads(added: Node[]): void {
    for (const node of added)
      if (node instanceof Element && node.matches(LOADING))
        void this.#work.track(nextEvent(node, "load", "error"));
  }

  #awaitImages(): void {
    for (const image of document.images) {
      if (image.complete || image.loading === "lazy" || this.#awaitedElements.get(image) === image.src)
        continue;
      this.#awaitedElements.set(image, image.src);
      void this.#work.track(nextEvent(image, "load", "error"));
    }
  }

  /**
   * Returns a key that changes whenever a resize observer, or a listener for size or colour scheme, would
   * fire.
   */
  #layout(): string {
    const sizes = [document.documentElement, ...this.#resizeTargets].map(
      (element) => `${element.clientWidth}x${(element as HTMLElement).offsetHeight ?? element.clientHeight}`,
    );
    // Work that has ended may have changed what is drawn in ways that no size shows.
    return [innerWidth, innerHeight, darkScheme.matches, this.#work.ended, ...sizes].join();
  }
}
