import { WEBKIT_SCRIPT_LIMIT_MS, type BrowserName } from "../trace/browser";
import type { Recorder } from "../trace/recorder";
import type { Halt } from "../trace/trace";
import { FloodMeter } from "./flood-meter";
import { HangWatch } from "./hang-watch";
import { processOf, type SandboxProcess } from "./sandbox/process";
import type { ViewFrame } from "./sandbox/view-frame";

/** Messages this close together count as simultaneous. It is less than one frame of the fastest display. */
const MOMENT_MS = 3;

export interface GuardOptions {
  frame: ViewFrame;
  recorder: Recorder;
  /** The View runs on the real clock. */
  realTime: boolean;
  /** Set only if the command started the browser. */
  browser?: BrowserName;
  onHalt(): void;
  /**
   * If this is set, a View that hangs is not removed, since it may only be paused in a debugger. The function
   * is called with a message for the user, and again without one when the View recovers.
   */
  onHang?(text?: string): void;
}

/** Ends a mount when its View hangs or floods the host, or when any other code records a halt. */
export class Guard {
  readonly hangWatch: HangWatch;
  /** Rejects with the halt's text when the mount halts. */
  readonly halted: Promise<never>;
  readonly #recorder: Recorder;
  readonly #process: SandboxProcess;
  #mayBeStuck = false;

  constructor({ frame, recorder, realTime, browser, onHalt, onHang }: GuardOptions) {
    this.#recorder = recorder;
    this.#process = processOf(frame.proxy.element.ownerDocument);
    this.hangWatch = new HangWatch({
      ping: () => void frame.probe.remote.ping().catch(() => {}),
      onHang: onHang ?? ((text) => this.halt("hang", text)),
      onRecovery: () => onHang?.(),
      scriptLimitMs: browser === "webkit" ? WEBKIT_SCRIPT_LIMIT_MS : undefined,
    });
    const flood = new FloodMeter(realTime ? MOMENT_MS : 0);
    this.halted = new Promise((_resolve, reject) =>
      recorder.subscribe((event) => {
        this.hangWatch.count(event);
        const excess = flood.count(event);
        if (excess) this.halt("flood", excess);
        if (event.kind !== "halt") return;
        this.#mayBeStuck ||= event.cause === "hang" || event.cause === "flood";
        reject(new Error(event.text));
        onHalt();
      }),
    );
    this.halted.catch(() => {});
  }

  halt(cause: Halt["cause"], text: string): void {
    this.#recorder.record({ kind: "halt", cause, text });
  }

  /** Call this once the View's frame has been removed. */
  end(): void {
    this.hangWatch.stop();
    if (this.#mayBeStuck || this.hangWatch.hangs) this.#process.replace();
  }
}
