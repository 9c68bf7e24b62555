import { intercept } from "./intercept";

// Saved before the frozen clock replaces `setTimeout`.
export const realTimeout = setTimeout.bind(globalThis);

export const PATIENCE_MS = 10_000;
/**
 * The time limit for work that may legitimately never end, such as waiting for a lock that is held elsewhere.
 */
export const SHORT_PATIENCE_MS = 1000;

/** What a window or worker is waiting for in real time, which a frozen clock cannot hurry. */
export class PendingWork {
  /** Counts the work that has ended. */
  ended = 0;
  readonly #pending = new Set<Promise<unknown>>();

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  track<Value>(work: Promise<Value>, patienceMs = PATIENCE_MS): Promise<Value> {
    if (patienceMs <= 0) return work;
    const forget = (): void => {
      if (this.#pending.delete(work)) this.ended++;
    };
    this.#pending.add(work);
    realTimeout(forget, patienceMs);
    // Return a new promise, so that a rejection which the View ignores is still reported as unhandled.
    return work.finally(forget);
  }

  /** Starts to follow the browser's own asynchronous work. An opaque frame or a worker lacks some of it. */
  watchPlatform(): void {
    const promising: [string, ...string[]][] = [
      ["Response", "json", "text", "blob", "arrayBuffer"],
      ["Blob", "text", "arrayBuffer"],
      ["HTMLImageElement", "decode"],
      ["FontFace", "load"],
      ["OffscreenCanvas", "convertToBlob"],
      [
        "SubtleCrypto",
        "digest",
        "encrypt",
        "decrypt",
        "sign",
        "verify",
        "generateKey",
        "importKey",
        "deriveKey",
      ],
      ["CacheStorage", "open", "match", "has", "keys", "delete"],
      ["Cache", "match", "matchAll", "put", "keys", "delete"],
      ["IDBFactory", "databases"],
      ["StorageManager", "getDirectory", "estimate", "persist", "persisted"],
      ["FileSystemDirectoryHandle", "getFileHandle", "getDirectoryHandle", "removeEntry"],
      ["FileSystemFileHandle", "getFile", "createWritable", "createSyncAccessHandle"],
      ["FileSystemWritableFileStream", "write"],
    ];
    const follow = (owner: object | undefined, ...names: string[]): void => {
      for (const name of names)
        intercept(owner ?? {}, name as never, (call) => this.track(call() as Promise<unknown>));
    };
    for (const [name, ...methods] of promising) follow(Reflect.get(globalThis, name)?.prototype, ...methods);
    follow(WebAssembly, "compile", "instantiate", "compileStreaming", "instantiateStreaming");
    follow(globalThis, "createImageBitmap");
    this.#watchDatabases();
    this.#watchLocks();
  }

  #watchDatabases(): void {
    const until = (owner: object, name: string, ...ends: string[]): void =>
      intercept(owner, name as never, (callOriginal) => {
        const target = callOriginal() as EventTarget;
        void this.track(nextEvent(target, ...ends));
        return target;
      });
    until(IDBFactory.prototype, "open", "success", "error", "blocked");
    until(IDBFactory.prototype, "deleteDatabase", "success", "error", "blocked");
    until(IDBDatabase.prototype, "transaction", "complete", "abort");
  }

  /**
   * A lock request is pending only until it is granted, since the lock may be held for the View's whole life.
   */
  #watchLocks(): void {
    intercept(globalThis.LockManager?.prototype ?? {}, "request", (callOriginal, args) => {
      const use = args.pop() as (lock: unknown) => unknown;
      const granted = new Promise<void>((resolve) => args.push((lock: unknown) => (resolve(), use(lock))));
      void this.track(granted, SHORT_PATIENCE_MS);
      return callOriginal();
    });
  }
}

export function nextEvent(target: EventTarget, ...types: string[]): Promise<Event> {
  return new Promise((resolve) =>
    types.forEach((type) => target.addEventListener(type, resolve, { once: true })),
  );
}
