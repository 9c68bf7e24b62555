import type { CaptionedSnapshot } from "../../report/saved";
import { countUpTo, isProblem, lastUpTo, Outline } from "../../trace/outline";
import { isPartial, isReply, type MessageEvent } from "../../trace/queries";
import type { Recorder } from "../../trace/recorder";
import { snapshotAt, type Snapshot } from "../../trace/snapshot";
import type { Trace, TraceEvent } from "../../trace/trace";

/** How long after a message a snapshot still counts as showing its effect. */
const EFFECT_MS = 500;
/** During playback, longer gaps between events are shortened to this. */
const LONGEST_PAUSE_MS = 400;
const FRAME_MS = 16;

/** A finding, at the event where it was seen. */
interface ShownFinding {
  rule: string;
  message: string;
  event?: number;
  /** The expected and the actual snapshot, if the finding is a comparison. */
  snapshots?: CaptionedSnapshot[];
}

/** A Trace that is being shown, and the selected event, which all panels share. */
export class TraceCursor {
  readonly trace: Trace;
  readonly outline: Outline;
  readonly findings: ShownFinding[];
  /** The number of events. `outline` is not reactive, so code that reads it must read this too to see new events. */
  length = $state(0);
  /** Counts the events that have gained fields after being recorded, as an error gains its source location. */
  completions = $state(0);
  /** The index of the selected event. If it is undefined, the newest event is shown. */
  selected = $state<number>();
  playing = $state(false);
  readonly at = $derived(this.selected ?? this.length - 1);
  readonly snapshot: Snapshot | undefined = $derived.by(() =>
    this.length > 0 ? snapshotAt(this.outline.snapshots, this.#effectEnd(this.at)) : undefined,
  );
  #timer?: ReturnType<typeof setTimeout>;

  constructor(trace: Trace, findings: ShownFinding[] = []) {
    this.trace = trace;
    this.findings = findings;
    this.outline = new Outline(trace.events);
    this.length = this.outline.length;
  }

  /** Takes in new events once a frame, so that a fast stream costs one update and not hundreds. */
  static following(recorder: Recorder): TraceCursor {
    const cursor = new TraceCursor(recorder.trace);
    let due = false;
    recorder.onCompleted = () => cursor.completions++;
    recorder.subscribe(() => {
      if (due) return;
      due = true;
      requestAnimationFrame(() => {
        due = false;
        cursor.outline.catchUp();
        cursor.length = cursor.outline.length;
      });
    });
    return cursor;
  }

  /** The last message with this method, up to the event that is shown. */
  latest(method: string): MessageEvent | undefined {
    return lastUpTo(this.outline.sent(method), this.at);
  }

  /** The requests with this method that were answered without an error, up to the event that is shown. */
  accepted(method: string): MessageEvent[] {
    const { outline, at } = this;
    const sent = outline.sent(method);
    return sent.slice(0, countUpTo(sent, at)).filter((request) => {
      const reply = outline.partnerOf(request);
      return reply && reply.index <= at && !isProblem(reply);
    });
  }

  /** What the model had written up to the event that is shown. */
  get written(): { text: string; deltas: number } {
    const { characters = 0, deltas = 0 } = lastUpTo(this.outline.written, this.at) ?? {};
    return { text: this.outline.text.slice(0, characters), deltas };
  }

  /** The next event to step to in this direction. A delta and its partial count as one step. */
  neighbour(direction: 1 | -1): number | undefined {
    const { events } = this.outline;
    const from = this.selected ?? this.#stopFrom(this.length, -1) ?? 0;
    return events.length > 0 ? this.#stopFrom(from, direction) : undefined;
  }

  /** Advances the selection at the recorded pace, until the last event. */
  play(speed: () => number, onEnd: () => void): void {
    const { events } = this.outline;
    const pauseBefore = (index: number): number =>
      Math.min(LONGEST_PAUSE_MS, ((events[index]?.atMs ?? 0) - (events[index - 1]?.atMs ?? 0)) / speed());
    const advance = (): void => {
      let next = this.at + 1;
      let waitMs = pauseBefore(next);
      while (waitMs < FRAME_MS && next < this.length - 1) waitMs += pauseBefore(++next);
      this.playing = next < this.length;
      if (!this.playing) return onEnd();
      this.#timer = setTimeout(() => ((this.selected = next), advance()), waitMs);
    };
    this.stop();
    advance();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.playing = false;
  }

  #stopFrom(from: number, direction: 1 | -1): number | undefined {
    const { events } = this.outline;
    for (let index = from + direction; index >= 0 && index < this.length; index += direction) {
      const [event, next] = [events[index], events[index + 1]];
      if (event?.kind !== "snapshot" && !(event?.kind === "delta" && isPartial(next))) return index;
    }
    return undefined;
  }

  /**
   * Returns the last event that counts as an effect of this one. A View draws shortly after it gets a message, so a
   * message to the View is shown with that later snapshot.
   */
  #effectEnd(index: number): number {
    const { events } = this.outline;
    const start = events[index]?.kind === "delta" && isPartial(events[index + 1]) ? index + 1 : index;
    const cause = events[start];
    if (cause?.kind !== "message" || cause.to !== "view") return index;
    const belongs = (event?: TraceEvent): boolean =>
      !!event &&
      event.atMs - cause.atMs < EFFECT_MS &&
      !(event.kind === "message" && event.to === "view" && !isReply(event)) &&
      event.kind !== "action";
    let end = start;
    while (end + 1 < this.length && belongs(events[end + 1])) end++;
    return end;
  }
}
