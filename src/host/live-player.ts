import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Traits } from "../profiles/traits";
import { REPLY_WAIT_MS } from "../scenarios/scenario";
import { affordablePartials } from "../scenarios/stream";
import type { Recorder } from "../trace/recorder";
import { isOver, outcomeOf, stateAfter, type CallOutcome, type CallState } from "./call-state";
import { PartialFeed } from "./partial-feed";
import { CANCELLED_BY_USER, CUT_OFF_REASON, Session, type Kept, type SessionOptions } from "./session";
import type { Subject } from "./subject";

export type Phase = "handshake" | "streaming" | "calling" | "done" | "cancelled" | "closing" | "closed";

export interface Playback {
  phase: Phase;
  playing: boolean;
  /** Deltas delivered so far. */
  position: number;
}

/** A model that is still writing the call. The call's deltas grow in place, and play as they come. */
export interface LiveStream {
  /** Resolves when the model has stopped writing, and the call no longer changes. */
  ended: Promise<unknown>;
  stop(): void;
}

export type LiveSubject = Subject & { arrival?: LiveStream };

export interface LiveOptions extends SessionOptions {
  traits: Traits;
  /** Called when the player's `playback` or `call` has changed. */
  onChange?(player: LivePlayer): void;
  /** Called with a result that came from the tool itself, even if the View has been removed by then. */
  onResult?(result: CallToolResult): void;
}

/** A jump ahead sends no more partials than this. */
const MAX_PARTIALS_AT_ONCE = 200;

/** Plays one call into a View on the real clock, as the chosen host would, and under the user's control. */
export class LivePlayer {
  readonly subject: LiveSubject;
  readonly recorder: Recorder;
  readonly session: Session;
  speed = 1;
  playback: Playback;
  /** The tools that the View itself offers. */
  readonly viewTools: Promise<Tool[]>;
  call: CallState = { is: "streaming" };
  /** The state that a remount gets. It is set when this mount is torn down. */
  kept?: Kept;
  readonly #options: LiveOptions;
  readonly #feed: PartialFeed;
  #endCall?: (nothing: undefined) => void;
  readonly #callEnded = new Promise<undefined>((resolve) => (this.#endCall = resolve));
  #timer?: ReturnType<typeof setTimeout>;
  #inputDue = true;
  #arriving: boolean;
  #closing?: Promise<void>;
  /** Steps run one after another, however fast they are asked for. */
  #steps: Promise<unknown>;

  constructor(subject: LiveSubject, options: LiveOptions) {
    const { recorder, traits } = options;
    const mountsLate = traits.delivery === "at-once";
    this.subject = subject;
    this.recorder = recorder;
    this.playback = { phase: "handshake", playing: false, position: 0 };
    this.#options = options;
    this.#feed = new PartialFeed(recorder);
    this.#arriving = !!subject.arrival;
    void subject.arrival?.ended.then(() => (this.#arriving = false));

    // Such a host has no frame in its page until there is a result.
    if (mountsLate) options.spare?.remove();
    this.session = new Session(subject, options);
    if (!mountsLate) this.session.attach();
    this.session.bridge.onrequestteardown = () => void this.tearDown();
    this.viewTools = this.session.handshake.done.then(() => this.session.listViewTools()).catch(() => []);
    this.#steps = this.#whileCalling(mountsLate ? Promise.resolve() : this.session.handshake.done).then(
      () => {
        if (this.playback.phase === "handshake") this.#update({ phase: "streaming" });
        this.#schedule();
      },
    );
    this.session.guard.halted.catch(() => this.remove());
  }

  play(): void {
    this.#update({ playing: true });
    this.#schedule();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#update({ playing: false });
  }

  /** Sends the next delta. After the last delta, one step sends the input and the next calls the tool. */
  step(): Promise<void> {
    this.pause();
    return this.#enqueue(() => this.#advance(1));
  }

  /** Sends the partials for the first `position` deltas without delay, and pauses there. */
  streamTo(position: number): Promise<void> {
    this.pause();
    return this.#enqueue(async () => {
      const { call } = this.subject;
      const end = Math.min(position, call.deltas.length);
      const stride = Math.ceil(
        (end - this.playback.position) / affordablePartials(call, MAX_PARTIALS_AT_ONCE),
      );
      while (this.playback.phase === "streaming" && this.playback.position < end)
        await this.#advance(Math.min(stride, end - this.playback.position));
    });
  }

  /**
   * Sends the rest of the stream and then the input, unless this host holds the input back until the result.
   */
  sendInput(): Promise<void> {
    void this.streamTo(Infinity);
    return this.#enqueue(() => this.#inputDue && this.#endStream());
  }

  /** Plays all that is left of the call. If `result` is given, it is delivered and the tool is not called. */
  finish(result?: CallToolResult): Promise<void> {
    void this.sendInput();
    return this.#enqueue(() => this.#conclude(this.#callTool(result)));
  }

  /** Brings the View at once to the state that this call had in an earlier mount. The tool is not called. */
  repeat(call: Exclude<CallState, { is: "streaming" }>, position = Infinity): Promise<void> {
    // Set this now. Otherwise, if the View were removed before it caught up, the call would look as if it had
    // never been made.
    this.call = call;
    if (call.is !== "cancelled") {
      void this.sendInput();
      return this.#enqueue(() => this.#conclude(Promise.resolve(outcomeOf(call))));
    }
    void (call.afterInput ? this.sendInput() : this.streamTo(position));
    return this.#enqueue(() => this.cancel(call.reason));
  }

  async cancel(reason = CANCELLED_BY_USER): Promise<void> {
    if (!["streaming", "calling"].includes(this.playback.phase)) return;
    this.call = { is: "cancelled", reason, afterInput: !this.#inputDue };
    this.#end("cancelled");
    await this.session.cancel(reason);
  }

  /** Asks the View to tear down, if this host does, and then removes it. */
  tearDown(timeoutMs = REPLY_WAIT_MS): Promise<void> {
    return (this.#closing ??= this.#close(timeoutMs));
  }

  /** Removes the View without a teardown request. */
  remove(): void {
    if (this.playback.phase === "closed") return;
    this.#end("closed");
    this.session.remove();
  }

  async #close(timeoutMs: number): Promise<void> {
    if (this.playback.phase === "closed") return;
    this.#end("closing");
    if (this.session.handshake.isDone) {
      if (this.#options.traits.teardown) await this.session.tearDown(timeoutMs);
      this.kept = await this.session.kept().catch(() => undefined);
    }
    this.remove();
  }

  #end(phase: Phase): void {
    this.#endCall?.(undefined);
    this.subject.arrival?.stop();
    clearTimeout(this.#timer);
    this.#update({ phase, playing: false });
  }

  #update(change: Partial<Playback>): void {
    this.playback = { ...this.playback, ...change };
    this.#options.onChange?.(this);
  }

  /** Waits for `work`, but resolves with `undefined` if the call ends first. */
  #whileCalling<Value>(work: Promise<Value>): Promise<Value | undefined> {
    return Promise.race([this.#callEnded, work]);
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const { phase, playing, position } = this.playback;
    if (phase !== "streaming" || !playing) return;
    const { call, arrival } = this.subject;
    const advance = (count: number, waitMs: number): void => {
      this.#timer = setTimeout(() => void this.#enqueue(() => this.#advance(count)), waitMs);
    };
    if (arrival) return advance(Infinity, this.#feed.minIntervalMs);
    const nowMs = call.deltas[position - 1]?.atMs ?? 0;
    const dueMs = Math.max(
      call.deltas[position]?.atMs ?? nowMs,
      nowMs + this.#feed.minIntervalMs * this.speed,
    );
    let count = 1;
    while ((call.deltas[position + count]?.atMs ?? Infinity) <= dueMs) count++;
    advance(count, (dueMs - nowMs) / this.speed);
  }

  /** Queues a step. The step is dropped if the stream is over when its turn comes. */
  #enqueue(step: () => unknown): Promise<void> {
    const done = this.#steps
      .then(() => this.playback.phase === "streaming" && step())
      .then(() => this.#schedule());
    this.#steps = done;
    return done;
  }

  async #advance(deltaCount: number): Promise<void> {
    const { position } = this.playback;
    const deltas = this.subject.call.deltas.slice(position, position + deltaCount);
    if (deltas.length === 0) {
      if (this.#arriving) return;
      return this.#inputDue ? this.#endStream() : this.#conclude(this.#callTool());
    }
    const healed = await this.#feed.push(deltas);
    this.#update({ position: position + deltas.length });
    const wanted = this.#options.traits.partials && this.session.handshake.isDone;
    if (wanted && this.playback.phase === "streaming") await this.session.sendPartial(healed);
  }

  async #endStream(): Promise<void> {
    const cutOff = !this.subject.call.arguments;
    this.#inputDue = false;
    if (cutOff || this.#options.traits.delivery === "in-order") await this.session.sendInput();
    if (!cutOff) return;
    this.call = { is: "cancelled", reason: CUT_OFF_REASON, afterInput: false };
    this.#end("cancelled");
  }

  async #callTool(given = this.subject.result): Promise<CallOutcome> {
    const outcome = await this.session.callTool(given);
    if (outcome.result && !given) this.#options.onResult?.(outcome.result);
    return outcome;
  }

  async #conclude(coming: Promise<CallOutcome>): Promise<void> {
    const { session } = this;
    const { delivery, errorResults } = this.#options.traits;
    const calling = (): boolean => this.playback.phase === "calling";
    this.call = { is: "running", outcome: coming };
    this.#update({ phase: "calling" });
    // A call goes on when its View is torn down, and ends only if it is cancelled.
    void coming.then((outcome) => {
      if (isOver(this.call)) return;
      this.call = stateAfter(outcome);
      this.#update({});
    });
    const outcome = await this.#whileCalling(coming);
    if (!outcome) return;
    if (outcome.result?.isError && !errorResults) return this.tearDown();
    if (delivery !== "in-order") {
      session.attach();
      await this.#whileCalling(session.handshake.done);
      if (calling()) await session.sendInput();
    }
    if (calling()) await session.sendOutcome(outcome);
    if (calling()) this.#end("done");
  }
}
