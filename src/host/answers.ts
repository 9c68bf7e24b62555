import type { Progress, RequestOptions } from "@modelcontextprotocol/client";
import { standIn } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import { excerpt } from "../values/excerpt";
import type { Attempt, Caller } from "./permissions";
import type { Ask, Server } from "./server";
import type { ServerEvent } from "./server-traffic";

/** Real time for which View time stays paused while one answer is awaited, counted once for all mounts. */
export const PATIENCE_MS = 15_000;
/**
 * A call is a long poll if it took over `tookMs`, and the View keeps repeating it as soon as it is answered.
 */
const LONG_POLL = { tookMs: 1000, renewals: 3 };
/** Only this many of a call's latest progress reports are replayed to later mounts. */
const MAX_KEPT_PROGRESS = 100;

/** Lets a caller cancel a call, receive its progress, and set its timeout. */
export type CallOptions = Pick<RequestOptions, "signal" | "onprogress" | "timeout">;

interface Entry {
  answer: Promise<unknown>;
  /**
   * The messages between host and server, which are copied into the Trace of each mount that gets this
   * answer.
   */
  messages: ServerEvent[];
  progress: Progress[];
  inTime: Promise<boolean>;
  slow: boolean;
  /** The first caller cancelled the call, so there is no answer. */
  cancelled: boolean;
  /** The call is a read that a second mount has also made, so the first caller can no longer cancel it. */
  shared: boolean;
  /** For each mount, how many times in a row it has made this call without any View time passing. */
  asked: WeakMap<Recorder, { viewMs?: number; times: number }>;
}

export interface Answer<Result> {
  answer: Promise<Result>;
  /**
   * Resolves when View time may move on: with true if the answer came, and with false after `PATIENCE_MS`.
   */
  inTime: Promise<boolean>;
}

/**
 * Gets answers from the server. With `keeps`, each distinct call is made once, and its answer is replayed.
 */
export class Answers {
  readonly #server: Server;
  readonly #keeps: boolean;
  readonly #entries = new Map<string, Entry>();
  /** The calls that are waiting for the server, each with the mount that made it. */
  readonly #open = new Map<Promise<unknown>, Recorder>();

  constructor(server: Server, { keeps }: { keeps: boolean }) {
    this.#server = server;
    this.#keeps = keeps;
  }

  /**
   * A call of another mount that this call has to wait for. A server's request for input does not say which call it
   * belongs to, so only one mount at a time may have calls open.
   */
  blocking(key: string, recorder: Recorder): Promise<unknown> | undefined {
    if (this.#entries.get(key)?.cancelled === false) return undefined;
    return [...this.#open].find(([, maker]) => maker !== recorder)?.[0];
  }

  to<Result>(
    attempt: Attempt,
    caller: Caller,
    request: Ask<Result>,
    callOptions: CallOptions = {},
  ): Answer<Result> {
    const { recorder } = caller;
    const kept = this.#entries.get(attempt.key);
    const description = excerpt(attempt.description);
    // A read that was cancelled is sent once more, and cannot be cancelled that second time.
    const earlier = kept?.cancelled && !attempt.write ? undefined : kept;
    if (earlier) recorder.record({ kind: "replay", call: description });
    if (earlier?.cancelled)
      recorder.record(
        standIn("answers", `The View has cancelled ${description}, and a write goes out only once.`),
      );
    if (earlier && !earlier.asked.has(recorder) && !attempt.write) earlier.shared = true;
    const entry =
      earlier ?? this.#ask(caller, request, kept ? { ...callOptions, signal: undefined } : callOptions);
    if (this.#keeps && !earlier) {
      this.#entries.set(attempt.key, entry);
      const ended: Promise<unknown> = entry.inTime.then(() => this.#open.delete(ended));
      this.#open.set(ended, recorder);
    }

    const { viewMs } = recorder;
    const last = entry.asked.get(recorder);
    const times = last && last.viewMs === viewMs ? last.times + 1 : 1;
    entry.asked.set(recorder, { viewMs, times });
    // An instant replay would make a long poll spin. So it gets no answer, as from a server with nothing new
    // to say.
    if (entry.slow && times > LONG_POLL.renewals)
      return { answer: new Promise(() => {}), inTime: Promise.resolve(true) };

    function replay(): void {
      for (const message of entry.messages) recorder.record(message);
      for (const progress of entry.progress) callOptions.onprogress?.(progress);
    }
    const answer = earlier ? entry.answer.finally(replay) : entry.answer;
    return { answer: answer as Promise<Result>, inTime: entry.inTime };
  }

  #ask(
    { recorder, role }: Caller,
    request: Ask<unknown>,
    { signal, onprogress, timeout }: CallOptions,
  ): Entry {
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
    const callOptions = {
      signal: signal?.aborted ? signal : cancellation.signal,
      timeout,
      ...(onprogress && { onprogress: keepProgress, resetTimeoutOnProgress: true }),
    };
    const answer = this.#server.ask(
      hear,
      (client, options) => request(client, { ...options, ...callOptions }),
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
