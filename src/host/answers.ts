import type { Recorder } from "../trace/recorder";
import { excerpt } from "../values/excerpt";
import type { Ask, Server } from "./server";
import type { ServerEvent } from "./server-traffic";

/** How long View time stands still for one answer, in all mounts together. */
const PATIENCE_MS = 15_000;
/** A call that took this long, and that the View renews the moment it is answered, is a long poll. */
const LONG_POLL = { tookMs: 1000, renewals: 3 };

interface Entry {
  answer: Promise<unknown>;
  /** What host and server said, for the Trace of each mount that gets this answer. */
  messages: ServerEvent[];
  inTime: Promise<boolean>;
  slow: boolean;
  asked: { recorder?: Recorder; viewMs?: number; times: number };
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

  to<Result>(key: string, recorder: Recorder, request: Ask<Result>): Answer<Result> {
    const earlier = this.#entries.get(key);
    if (earlier) recorder.record({ kind: "replay", call: excerpt(key) });
    const entry = earlier ?? this.#ask(recorder, request);
    if (this.#keeps) this.#entries.set(key, entry);

    const { viewMs } = recorder;
    const renewed = entry.asked.recorder === recorder && entry.asked.viewMs === viewMs;
    entry.asked = { recorder, viewMs, times: renewed ? entry.asked.times + 1 : 1 };
    // Replayed in no time, it would spin. Left open, it is a server with nothing new to say.
    if (entry.slow && entry.asked.times > LONG_POLL.renewals)
      return { answer: new Promise(() => {}), inTime: Promise.resolve(true) };

    const answer = earlier
      ? entry.answer.finally(() => entry.messages.forEach((message) => recorder.record(message)))
      : entry.answer;
    return { answer: answer as Promise<Result>, inTime: entry.inTime };
  }

  #ask(recorder: Recorder, request: Ask<unknown>): Entry {
    const messages: ServerEvent[] = [];
    const answer = this.#server.ask((message) => {
      messages.push(message);
      recorder.record(message);
    }, request);
    return timed(answer, messages);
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
  const entry: Entry = { answer, messages, inTime, slow: false, asked: { times: 0 } };
  return entry;
}
