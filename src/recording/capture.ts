import { isObject, tryParse, type JsonObject } from "../values/json";
import { Secrets } from "../values/secrets";
import { CallLog, type StreamedCall } from "./call-log";
import { agUi } from "./dialects/ag-ui";
import { aiSdkUi } from "./dialects/ai-sdk-ui";
import { anthropic } from "./dialects/anthropic";
import { bedrock } from "./dialects/bedrock";
import { claudeCode } from "./dialects/claude-code";
import type { Dialect } from "./dialects/dialect";
import { gemini } from "./dialects/gemini";
import { geminiInteractions } from "./dialects/gemini-interactions";
import { ollama } from "./dialects/ollama";
import { openAiChat } from "./dialects/openai-chat";
import { openAiResponses } from "./dialects/openai-responses";
import type { Fragment } from "./fragment";
import { refuseDeepNesting, refuseOversizedArguments } from "./limits";
import { pace } from "./pace";
import { fragmentsOf } from "./path-edits";
import { errorIn, shareableError } from "./provider-error";
import { textOf, type Call, type Delta, type Recording } from "./recording";

export const DIALECTS = [
  anthropic,
  openAiChat,
  openAiResponses,
  gemini,
  geminiInteractions,
  bedrock,
  ollama,
  aiSdkUi,
  agUi,
  claudeCode,
];

export function dialectOf(event: unknown): Dialect | undefined {
  return DIALECTS.find((dialect) => dialect.recognizes(event));
}

/** Turns the events of any dialect into a Recording, one at a time, so that files and live streams share it. */
export class Capture {
  readonly log = new CallLog();
  /** Whether any event was a model's, or a provider's error. */
  recognized = false;
  readonly #readers = new Map<Dialect, (event: unknown) => void>();

  read(event: unknown, atMs?: number): void {
    this.log.nowMs = atMs;
    const dialect = dialectOf(event);
    if (dialect) {
      const read = this.#readers.get(dialect) ?? dialect.reader(this.log);
      this.#readers.set(dialect, read);
      read(event);
    }
    this.log.fail(errorIn(event));
    this.recognized ||= !!(dialect ?? this.log.error);
  }

  /**
   * Ends one response. Calls that are still open stay cut off, since the next response cannot continue them.
   */
  endResponse(): void {
    this.#readers.clear();
  }

  /**
   * Masks `secrets` in the calls. Omit it when the calls are input to be played, which must stay unchanged.
   */
  recording(secrets?: Secrets): Recording {
    const streamed = this.log.calls.map((call) =>
      call.edits ? { ...call, fragments: fragmentsOf(call.edits, call.ended) } : call,
    );
    const calls = streamed.map(toCall);
    const timed = streamed.length > 0 && streamed.every(isTimed);
    return {
      version: 1,
      origin: "captured",
      timing: timed ? "captured" : "synthesized",
      calls: secrets ? secrets.hideIn(calls) : calls,
      ...(this.log.error && { error: shareableError(this.log.error, secrets ?? new Secrets()) }),
    };
  }
}

function isTimed({ startedAtMs, fragments }: StreamedCall): boolean {
  return (
    (fragments[0]?.atMs ?? startedAtMs) !== undefined && fragments.every(({ atMs }) => atMs !== undefined)
  );
}

/**
 * Times the fragments from the call's start. Times never decrease, even if the events' clock went backwards.
 */
export function timedDeltas(fragments: Fragment[], startedAtMs = fragments[0]?.atMs ?? 0): Delta[] {
  let latest = 0;
  return fragments.map(({ text, atMs = 0 }) => ({
    text,
    atMs: (latest = Math.max(latest, Math.round(atMs - startedAtMs))),
  }));
}

function toCall(streamed: StreamedCall): Call {
  const { name, fragments, whole, result } = streamed;
  for (const value of [whole, result?.content]) refuseDeepNesting(value);
  const text = textOf(fragments);
  for (const json of [text, JSON.stringify(whole ?? {})]) refuseOversizedArguments(json);
  const parsed = argumentsOf(text, streamed);
  const deltas = isTimed(streamed)
    ? timedDeltas(fragments, streamed.startedAtMs)
    : pace(fragments.map((fragment) => fragment.text));
  return { name, deltas, complete: parsed !== null, arguments: parsed, ...(result && { result }) };
}

function argumentsOf(text: string, { whole, ended }: StreamedCall): JsonObject | null {
  if (text.trim() === "") return whole ?? (ended ? {} : null);
  const value = tryParse(text);
  // Groq spells "no arguments" as the text `null`.
  if (value === null) return {};
  return isObject(value) ? value : (whole ?? null);
}
