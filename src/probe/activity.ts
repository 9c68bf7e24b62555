import { Finisher } from "./finisher";
import { intercept, onConstruct } from "./intercept";
import { allRoots } from "./rendered-tree";

// Taken before the View's clock replaces them.
const realTimeout = setTimeout.bind(window);
const realFrame = requestAnimationFrame.bind(window);

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

const PATIENCE_MS = 10_000;
/** For work that may rightly never end: a worker that does not answer, a response that streams. */
export const SHORT_PATIENCE_MS = 1000;
const POLL_MS = 4;
/** Frameworks hop through a few tasks between a message and its last effect. */
const QUIET_TASKS = 3;
const MAX_TASKS = 30;
const MAX_OBSERVED_ELEMENTS = 200;

/** Knows what the View is waiting for in real time, which a frozen clock cannot hurry. */
export class Activity {
  /** When the document last changed, in View time. */
  changedAtMs = 0;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #tasks = new MessageChannel();
  readonly #resizeTargets = new Set<Element>();
  readonly #awaitedElements = new WeakMap<Element, string>();
  readonly #finisher = new Finisher();
  #observer?: MutationObserver;
  #mutations = 0;
  #paintedLayout = "";

  track<Value>(work: Promise<Value>, patienceMs = PATIENCE_MS): Promise<Value> {
    const forget = (): void => {
      if (this.#pending.delete(work)) this.#paintedLayout = "";
    };
    this.#pending.add(work);
    realTimeout(forget, patienceMs);
    // A new promise, so that a rejection which the View ignores is still unhandled.
    return work.finally(forget);
  }

  /** Starts to follow the browser's own asynchronous work. */
  watchPlatform(now: () => number): void {
    void this.track(nextEvent(window, "load"));
    this.#observer = new MutationObserver((records) => {
      this.#mutations++;
      // The SDK restyles the root element whenever it measures.
      if (records.some(({ target }) => target !== document.documentElement)) this.changedAtMs = now();
      for (const node of records.flatMap((record) => [...record.addedNodes])) {
        const loads = node instanceof Element && node.matches("script[src], link[rel=stylesheet][href]");
        if (loads) void this.track(nextEvent(node, "load", "error"));
      }
    });
    this.watchMutations(document);

    const promising: [object | undefined, ...string[]][] = [
      [WebAssembly, "compile", "instantiate", "compileStreaming", "instantiateStreaming"],
      [Response.prototype, "json", "text", "blob", "arrayBuffer"],
      [Blob.prototype, "text", "arrayBuffer"],
      [HTMLImageElement.prototype, "decode"],
      [FontFace.prototype, "load"],
      [globalThis.SubtleCrypto?.prototype, "digest"],
      [window, "createImageBitmap"],
    ];
    for (const [owner = {}, ...names] of promising) {
      for (const name of names)
        intercept(owner, name as never, (call) => this.track(call() as Promise<unknown>));
    }

    const awaitWorker = (worker: Worker): void =>
      void this.track(nextEvent(worker, "message", "error"), SHORT_PATIENCE_MS);
    intercept(Worker.prototype, "postMessage", (callOriginal, _args, worker) => {
      if (answering.has(worker as Worker)) awaitWorker(worker as Worker);
      return callOriginal();
    });
    const answering = new WeakSet<Worker>();
    onConstruct("Worker", (worker) => {
      answering.add(worker);
      worker.addEventListener("error", () => answering.delete(worker));
      awaitWorker(worker);
    });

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
      void this.track(firstReport, SHORT_PATIENCE_MS);
    });
  }

  /** See `Rest`. Drawing on a canvas leaves no trace, and setting a field's value is no mutation. */
  revision(): string | undefined {
    const unwatched = allRoots().flatMap((root) => [
      ...root.querySelectorAll("canvas, input, textarea, select"),
    ]);
    if (unwatched.some((element) => element instanceof HTMLCanvasElement)) return undefined;
    const values = (unwatched as HTMLInputElement[]).map(({ value, checked }) => [value, checked]);
    return JSON.stringify([this.#mutations, innerWidth, innerHeight, values]);
  }

  watchMutations(root: Node): void {
    this.#observer?.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  /** Lets the View finish what it can without its clock moving. */
  async rest(paint: boolean, nowMs: number): Promise<"calm" | "painted" | "working"> {
    await this.#drainTasks();
    this.#awaitImages();
    if (this.#pending.size > 0) {
      await new Promise((resolve) => realTimeout(resolve, POLL_MS));
      return "working";
    }
    // Also without a frame, or how far an animation has got would depend on real time.
    const animated = this.#finisher.finishAll(nowMs);
    if (animated) await this.#drainTasks();
    if (!paint) return "calm";
    const layout = this.#layout();
    if (document.fonts.status === "loading") void this.track(document.fonts.ready);
    if (!animated && layout === this.#paintedLayout && this.#pending.size === 0) return "calm";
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

  #awaitImages(): void {
    for (const image of document.images) {
      if (image.complete || image.loading === "lazy" || this.#awaitedElements.get(image) === image.src)
        continue;
      this.#awaitedElements.set(image, image.src);
      void this.track(nextEvent(image, "load", "error"));
    }
  }

  /** Changes whenever a resize observer, or a listener to size or colour scheme, would have something to say. */
  #layout(): string {
    const sizes = [document.documentElement, ...this.#resizeTargets].map(
      (element) => `${element.clientWidth}x${(element as HTMLElement).offsetHeight ?? element.clientHeight}`,
    );
    return [innerWidth, innerHeight, darkScheme.matches, ...sizes].join();
  }
}

function nextEvent(target: EventTarget, ...types: string[]): Promise<Event> {
  return new Promise((resolve) =>
    types.forEach((type) => target.addEventListener(type, resolve, { once: true })),
  );
}
