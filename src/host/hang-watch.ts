import { isReply } from "../trace/queries";
import type { TraceEvent } from "../trace/trace";

/** Real time that one task of the View may take. */
export const HANG_MS = 5000;
/**
 * Extra time for each queued message, since a View may draw a whole burst of partials before the probe can
 * run.
 */
const MS_PER_QUEUED_MESSAGE = 250;
/** Time is counted in ticks, so that it does not count while the host's own page is blocked. */
const TICK_MS = 250;

interface Options {
  /** Asks the probe for a reply. */
  ping(): void;
  /** Called once for each silence that is too long, with what to tell the user. */
  onHang(text: string): void;
  onRecovery(): void;
  /** Set if the View shares this page's thread. The browser stops any script that runs for this long. */
  scriptLimitMs?: number;
}

/** Notices when a View's thread is blocked: the probe, which shares it, has then stopped answering. */
export class HangWatch {
  hangs = false;
  readonly #options: Options;
  #timer?: ReturnType<typeof setInterval>;
  #silentMs = 0;
  #loadingMs = 0;
  #queuedMessages = 0;
  /** When this watch last got to run. */
  #ranAtMs?: number;

  constructor(options: Options) {
    this.#options = options;
  }

  /** The View may take `loadingMs` longer than usual before its probe first answers. */
  start(loadingMs: number): void {
    this.#loadingMs = loadingMs;
    this.#ranAtMs = performance.now();
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#ranAtMs = undefined;
  }

  /** Extra time that the View gets for messages that it has been sent but may not have read yet. */
  get allowanceMs(): number {
    return Math.max(0, this.#queuedMessages - 2) * MS_PER_QUEUED_MESSAGE;
  }

  count(event: TraceEvent): void {
    if (event.kind === "message" && event.to === "view" && !isReply(event)) this.#queuedMessages++;
  }

  /**
   * Any message from the probe ends a silence, but only a reply proves that the View has read earlier
   * messages.
   */
  heard(isReply: boolean): void {
    if (this.#noticesStall()) return;
    this.#silentMs = 0;
    if (isReply) this.#queuedMessages = this.#loadingMs = 0;
    if (this.hangs) this.#options.onRecovery();
    this.hangs = false;
  }

  #tick(): void {
    if (this.hangs || this.#noticesStall()) return;
    this.#silentMs += TICK_MS;
    // Ping only on every second tick, so that a probe which is busy with the host's calls is left alone.
    if (this.#silentMs % (2 * TICK_MS) === 0) this.#options.ping();
    if (this.#silentMs > this.#limitMs + 2 * TICK_MS) this.#report(this.#limitMs);
  }

  get #limitMs(): number {
    return HANG_MS + this.#loadingMs + this.allowanceMs;
  }

  /**
   * If the View shares this page's thread, no timer runs while it hangs. The hang shows only afterwards, as a
   * long gap since this watch last ran.
   */
  #noticesStall(): boolean {
    const { scriptLimitMs } = this.#options;
    if (scriptLimitMs === undefined || this.#ranAtMs === undefined) return false;
    const gapMs = performance.now() - this.#ranAtMs;
    this.#ranAtMs += gapMs;
    const limitMs = Math.min(this.#limitMs, scriptLimitMs - 2 * TICK_MS);
    const stalled = gapMs > limitMs + TICK_MS;
    if (stalled) this.#report(limitMs);
    return stalled;
  }

  #report(limitMs: number): void {
    this.hangs = true;
    this.#options.onHang(
      `The View hangs: it blocked its thread for over ${Math.floor(limitMs / 1000)} s, or crashed.`,
    );
  }
}
