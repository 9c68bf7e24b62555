// The workers and frames that a View makes. Each is given the inner probe, which calls back over a port.
import { Line } from "../values/line";
import { getterOf } from "./built-ins";
import { intercept, onConstruct } from "./intercept";
import type { InnerHost, InnerProbeApi } from "./link";
import { nextEvent, SHORT_PATIENCE_MS, type PendingWork } from "./pending-work";

/** What an inner probe posts to whoever made its context, along with its port. */
export const GREETING = "viewlab-inner-probe";
/** Marks a window that has the inner probe. */
export const PROBED = Symbol.for(GREETING);

interface Options {
  host: InnerHost;
  work: PendingWork;
  /** The inner probe, as a script. */
  source: string;
}

const dataOf = getterOf(MessageEvent.prototype, "data");

/** If the event is an inner probe's greeting, hides it from the View and returns a line to that probe. */
function acceptGreeting(event: MessageEvent, host: InnerHost): Line<InnerProbeApi> | undefined {
  const port = dataOf(event) === GREETING && event.ports[0];
  if (!port) return undefined;
  event.stopImmediatePropagation();
  const line = new Line<InnerProbeApi>(host, (packet) => port.postMessage(packet));
  port.onmessage = ({ data }) => line.receive(data);
  return line;
}

export function probeWorkers({ host, work, source }: Options): void {
  const { createObjectURL } = URL;
  const urlOf = (...parts: BlobPart[]): string =>
    createObjectURL(new Blob(parts, { type: "text/javascript" }));
  // Keep each blob. Its URL is often revoked as soon as the worker is made, and cannot be fetched after that.
  const blobs = new Map<string, Blob>();
  intercept(URL, "createObjectURL", (callOriginal, [blob]) => {
    const url = callOriginal() as string;
    if (blob instanceof Blob) blobs.set(url, blob);
    return url;
  });
  intercept(URL, "revokeObjectURL", (callOriginal, [url]) => (blobs.delete(String(url)), callOriginal()));

  function withProbe(args: unknown[]): void {
    const [address, options] = args as [string | URL, WorkerOptions?];
    const blob = blobs.get(String(address));
    if (String(address).startsWith("data:")) host.unprobed("a worker from a data: address");
    if (!blob) return;
    // A module's imports run before its own code.
    const probe = options?.type === "module" ? `import "${urlOf(source)}";` : source;
    args[0] = urlOf(probe, blob);
  }

  const waits = new WeakMap<Worker, () => void>();
  function follow(worker: Worker): void {
    let asking = false;
    const line = new Promise<Line<InnerProbeApi>>((resolve) =>
      worker.addEventListener("message", (event) => {
        const opened = acceptGreeting(event, host);
        if (opened) resolve(opened);
      }),
    );
    // A worker that did not start, or has been ended, never replies.
    const over = Promise.race([nextEvent(worker, GREETING), startFailure(worker, line)]);
    waits.set(worker, () => {
      if (asking) return;
      asking = true;
      queueMicrotask(() => {
        asking = false;
        void work.track(Promise.race([over, line.then(({ remote }) => remote.rest())]));
      });
    });
    waits.get(worker)?.();
  }

  if (!globalThis.Worker) return;
  intercept(Worker.prototype, "postMessage", (callOriginal, _args, worker) => {
    waits.get(worker as Worker)?.();
    return callOriginal();
  });
  intercept(Worker.prototype, "terminate", (callOriginal, _args, worker) => {
    (worker as Worker).dispatchEvent(new Event(GREETING));
    return callOriginal();
  });
  onConstruct(
    "Worker",
    (worker, [address]) => {
      if (String(address).startsWith("blob:")) follow(worker);
      else void work.track(nextEvent(worker, "message", "error"), SHORT_PATIENCE_MS);
    },
    withProbe,
  );
  if (globalThis.SharedWorker) onConstruct("SharedWorker", () => host.unprobed("a SharedWorker"));
}

/**
 * Resolves if the worker fails before it has started. A later error does not end a worker, and is ignored.
 */
async function startFailure(worker: Worker, started: Promise<unknown>): Promise<void> {
  const first = await Promise.race([started, nextEvent(worker, "error")]);
  if (!(first instanceof Event)) await new Promise(() => {});
}

/**
 * Puts the inner probe into the View's frames. Returns a function that watches a shadow root for frames too.
 */
export function probeFrames({ host, work, source }: Options): (root: Node) => void {
  let tag: string | undefined;
  const windowOf = getterOf(HTMLIFrameElement.prototype, "contentWindow");
  const documentOf = getterOf(HTMLIFrameElement.prototype, "contentDocument");

  /** Probes a frame without `src` or `srcdoc`, which the View can script as soon as it is attached. */
  function probeBlank(frame: HTMLIFrameElement): void {
    const inner = documentOf(frame);
    if (!inner?.documentElement || PROBED in (windowOf(frame) as Window)) return;
    const script = Object.assign(inner.createElement("script"), { text: source });
    inner.documentElement.appendChild(script).remove();
  }

  function probe(frame: HTMLIFrameElement): void {
    const html = frame.getAttribute("srcdoc");
    if (html === null && /^(blob|data):/.test(frame.src))
      return host.unprobed("a frame from a blob or data: address");
    if (html === null) return void (frame.src || probeBlank(frame));
    tag ??= `<script>${source}document.currentScript.remove()</script>`;
    if (html.startsWith(tag)) return;
    // Setting `srcdoc` restarts the load, before the first load could have run a script.
    frame.setAttribute("srcdoc", tag + html);
    if (frame.isConnected && frame.loading !== "lazy")
      void work.track(nextEvent(frame, "load"), SHORT_PATIENCE_MS);
  }

  for (const [name, get] of [
    ["contentWindow", windowOf],
    ["contentDocument", documentOf],
  ] as const) {
    Object.defineProperty(HTMLIFrameElement.prototype, name, {
      get(this: HTMLIFrameElement) {
        if (!this.src && !this.hasAttribute("srcdoc")) probeBlank(this);
        return get(this);
      },
    });
  }
  const onMessage = (event: MessageEvent): void => {
    const line = acceptGreeting(event, host);
    if (line) void work.track(line.remote.rest(), SHORT_PATIENCE_MS);
  };
  addEventListener("message", onMessage, { capture: true });

  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "attributes" ? [target] : addedNodes) {
        if (node instanceof HTMLIFrameElement) probe(node);
        else if (node instanceof Element && node.firstElementChild)
          node.querySelectorAll("iframe").forEach(probe);
      }
    }
  });
  const watch = (root: Node): void =>
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ["srcdoc"] });
  watch(document);
  return watch;
}
