import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { methodOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import type { ViewFrame } from "./sandbox/view-frame";

const CALL_DATA = /^ui\/notifications\/tool-(input|result|cancelled)$/;

/** Knows from when a View may be sent its data. */
export class Handshake {
  /** Nothing may be sent before. */
  readonly done: Promise<void>;
  isDone = false;
  /** The View has sent `ui/initialize`. */
  wasBegun = false;
  /** The View uses `window.openai` alone, which needs none. It answers no request. */
  wasSkipped = false;
  readonly #recorder: Recorder;
  #finish = (): void => {};

  constructor(bridge: AppBridge, frame: ViewFrame, recorder: Recorder) {
    this.#recorder = recorder;
    this.done = new Promise((resolve) => (this.#finish = () => ((this.isDone = true), resolve())));
    const missed: unknown[] = [];
    recorder.subscribe((event) => {
      if (event.kind !== "message") return;
      const method = methodOf(event) ?? "";
      this.wasBegun ||= event.from === "view" && method === "ui/initialize";
      if (this.wasSkipped && event.to === "view" && CALL_DATA.test(method)) missed.push(event.message);
    });
    // Also after a `ui/initialize` that was refused, as in hosts built on the official bridge.
    bridge.addEventListener("initialized", () => {
      this.wasSkipped = false;
      // A View that uses both bridges may be late with this one.
      for (const message of missed.splice(0)) void frame.send(message as JSONRPCMessage);
      this.#finish();
    });
  }

  /** Goes on without a handshake unless the View has begun one, and says whether it does. */
  doWithout(): boolean {
    if (this.wasBegun || this.isDone) return false;
    this.#recorder.record({ kind: "uses-openai" });
    this.wasSkipped = true;
    this.#finish();
    return true;
  }

  after(send: () => unknown): void {
    if (this.isDone) send();
    else void this.done.then(send);
  }
}
