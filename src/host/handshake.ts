import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { methodOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import type { ViewFrame } from "./sandbox/view-frame";

const CALL_DATA = /^ui\/notifications\/tool-(input|result|cancelled)$/;

/** Tracks the handshake, and so knows when a View may be sent its data. */
export class Handshake {
  /** Nothing may be sent to the View before this resolves. */
  readonly done: Promise<void>;
  isDone = false;
  /** The View has sent `ui/initialize`. */
  wasBegun = false;
  /** The View uses only `window.openai`, which needs no handshake. Such a View answers no requests. */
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
    // This is accepted even after a refused `ui/initialize`, as it is in hosts built on the official bridge.
    bridge.addEventListener("initialized", () => {
      this.wasSkipped = false;
      // A View that also uses `window.openai` may connect late, so resend the data that it has missed.
      for (const message of missed.splice(0)) void frame.send(message as JSONRPCMessage);
      this.#finish();
    });
  }

  /** Skips the handshake, unless the View has already begun one. Returns whether it was skipped. */
  skip(): boolean {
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
