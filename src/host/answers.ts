import type { Progress, RequestOptions } from "@modelcontextprotocol/client";
import { standIn } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import { excerpt } from "../values/excerpt";
import type { Attempt, Caller } from "./permissions";
import type { Ask, Server } from "./server";
import type { ServerEvent } from "./server-traffic";

/** How long View time stands still for one answer, in all mounts together. */
export const PATIENCE_MS = 15_000;
/** A call that took this long, and that the View renews the moment it is answered, is a long poll. */
const LONG_POLL = { tookMs: 1000, renewals: 3 };
/** Of the reports of progress on one call, a later mount gets the last so many. */
const MAX_KEPT_PROGRESS = 100;

/** How the one who asks cancels a call, hears of its progress, and limits its time. */
export type Asking = Pick<RequestOptions, "signal" | "onprogress" | "timeout">;

interface Entry {
  answer: Promise<unknown>;
  /** What host and server said, for the Trace of each mount that gets this answer. */
  messages: ServerEvent[];
  progress: Progress[];
  inTime: Promise<boolean>;
  slow: boolean;
  /** The first to ask cancelled it, so it has no answer. */
  cancelled: boolean;
  /** Another mount has asked for it too, and so the first can no longer cancel it if it is a read. */
  shared: boolean;
  /** For each mount, how many times in a row it has asked without any View time passing. */
  asked: WeakMap<Recorder, { viewMs?: number; times: number }>;
}

export interface Answer<Result> {
  answer: Promise<Result>;
  /** Resolves when View time may move on: with false if that is because patience has run out. */
  inTime: Promise<boolean>;
}

/** The server's answers. With `keeps`, each distinct call is made once and its answer given again. */
export class Answers {
  readonly #server: Server;
  readonly #keeps: boolean;
  readonly #entries = new Map<string, Entry>();

  constructor(server: Server, { keeps }: { keeps: boolean }) {
    this.#server = server;
    this.#keeps = keeps;
  }

  to<Result>(attempt: Attempt, caller: Caller, request: Ask<Result>, asking: Asking = {}): Answer<Result> {
    const { recorder } = caller;
    const kept = this.#entries.get(attempt.key);
    const description = excerpt(attempt.description);
    // A read that was cancelled is made once more, and then to its end.
    const earlier = kept?.cancelled && !attempt.write ? undefined : kept;
    if (earlier) recorder.record({ kind: "replay", call: description });
    if (earlier?.cancelled)
      recorder.record(
        standIn("answers", `The View has cancelled ${description}, and a write goes out only once.`),
      );
    if (earlier && !earlier.asked.has(recorder) && !attempt.write) earlier.shared = true;
    const entry = earlier ?? this.#ask(caller, request, kept ? { ...asking, signal: undefined } : asking);
    if (this.#keeps) this.#entries.set(attempt.key, entry);

    const { viewMs } = recorder;
    const last = entry.asked.get(recorder);
    const times = last && last.viewMs === viewMs ? last.times + 1 : 1;
    entry.asked.set(recorder, { viewMs, times });
    // Replayed in no time, it would spin. Left open, it is a server with nothing new to say.
    if (entry.slow && times > LONG_POLL.renewals)
      return { answer: new Promise(() => {}), inTime: Promise.resolve(true) };

    function replay(): void {
      for (const message of entry.messages) recorder.record(message);
      for (const progress of entry.progress) asking.onprogress?.(progress);
    }
    const answer = earlier ? entry.answer.finally(replay) : entry.answer;
    return { answer: answer as Promise<Result>, inTime: entry.inTime };
  }

  #ask({ recorder, role }: Caller, request: Ask<unknown>, { signal, onprogress, timeout }: Asking): Entry {
    const messages: ServerEvent[] = [];
    function hear(message: ServerEvent): void {
      messages.push(message);
      recorder.record(message);
    }
    function keepProgress(progress: Progress): void {
      entry.progress = [...entry.progress, progress].slice(-MAX_KEPT_PROGRESS);
      onprogress?.(progress);
    }
    const cancellation = new AbortController();
    const asking = {
      signal: signal?.aborted ? signal : cancellation.signal,
      timeout,
      ...(onprogress && { onprogress: keepProgress, resetTimeoutOnProgress: true }),
    };
    const answer = this.#server.ask(
      hear,
      (client, options) => request(client, { ...options, ...asking }),
      role,
    );
    const entry = timed(answer, messages);
    signal?.addEventListener("abort", () => {
      entry.cancelled = !entry.shared;
      if (entry.cancelled) cancellation.abort(signal.reason);
    });
    return entry;
  }
}

function timed(answer: Promise<unknown>, messages: ServerEvent[]): Entry {
  const startedAt = performance.now();
  const inTime = new Promise<boolean>((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS, false);
    void Promise.allSettled([answer]).then(() => {
      clearTimeout(timer);
      entry.slow = performance.now() - startedAt > LONG_POLL.tookMs;
      resolve(true);
    });
  });
  const entry: Entry = {
    answer,
    messages,
    progress: [],
    inTime,
    slow: false,
    cancelled: false,
    shared: false,
    asked: new WeakMap(),
  };
  return entry;
}
