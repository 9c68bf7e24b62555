import { isObject, tryParse, type JsonObject } from "../values/json";
import type { Fragment } from "./fragment";
import type { PathEdit } from "./path-edits";
import type { StreamedResult } from "./recording";

/** A tool call as a provider streams it. */
export interface StreamedCall {
  name: string;
  id?: string;
  startedAtMs?: number;
  fragments: Fragment[];
  /** What Gemini streams in place of fragments. */
  edits?: PathEdit[];
  /** Whether the provider marked the call's end. Without fragments, this tells "no arguments" from "cut off". */
  ended: boolean;
  /** Arguments that came in one piece, instead of the fragments or after them. */
  whole?: JsonObject;
  result?: StreamedResult;
}

/** What dialects write to: the calls in the order in which they began, and the first error. */
export class CallLog {
  readonly calls: StreamedCall[] = [];
  error?: string;
  /** When the event that is being read arrived, if that is known. */
  nowMs?: number;
  readonly #byId = new Map<unknown, StreamedCall>();

  start(name = "", id?: string): StreamedCall {
    const call: StreamedCall = { name, id, startedAtMs: this.nowMs, fragments: [], ended: false };
    this.calls.push(call);
    if (id) this.#byId.set(id, call);
    return call;
  }

  /** The latest call with this id. Providers may reuse ids. */
  withId(id: unknown): StreamedCall | undefined {
    return this.#byId.get(id);
  }

  append(call: StreamedCall | undefined, text: string | undefined): void {
    if (text) started(call).fragments.push({ text, atMs: this.nowMs });
  }

  /** `whole` is the arguments, as an object or as text, if the closing event has them. */
  end(call: StreamedCall | undefined, whole?: unknown): void {
    if (!call) return;
    const value = typeof whole === "string" ? tryParse(whole.trim() || "{}") : (whole ?? {});
    call.ended = value === null || isObject(value);
    if (isObject(value) && Object.keys(value).length > 0) call.whole = value;
  }

  answer(call: StreamedCall | undefined, content: unknown, isError = false): void {
    if (call) call.result = { content: content ?? null, isError };
  }

  fail(message: string | undefined): void {
    this.error ||= message;
  }
}

export function started(call: StreamedCall | undefined): StreamedCall {
  if (!call) throw new Error("It continues a tool call whose start is missing.");
  return call;
}
