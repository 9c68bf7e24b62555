import { dig, isObject, listAt, stringAt, tryParse } from "../../values/json";
import type { CallLog, StreamedCall } from "../call-log";
import { DONE } from "../framing/frame";
import { errorIn } from "../provider-error";
import { textOf } from "../recording";
import type { Dialect } from "./dialect";

const CUT_OFF = ["length", "model_length", "content_filter", "error"];

interface Choice {
  /** The calls by their index. The key `undefined` holds the call that was last written to. */
  calls: Map<unknown, StreamedCall>;
  /** The calls that have had no finish_reason yet. Some providers send more of a call after one. */
  open: Set<StreamedCall>;
}

export const openAiChat: Dialect = {
  name: "OpenAI Chat Completions",
  recognizes: (event) => event === DONE || Array.isArray(dig(event, "choices")),
  reader(log) {
    const choices = new Map<unknown, Choice>();
    return (event) => {
      // OpenRouter may give no finish_reason at all.
      if (event === DONE)
        for (const choice of choices.values()) finish(log, choice, log.error ? "error" : "stop");
      for (const chunk of listAt(event, "choices")) {
        const index = dig(chunk, "index") ?? 0;
        const choice: Choice = choices.get(index) ?? { calls: new Map(), open: new Set() };
        choices.set(index, choice);
        for (const entry of entriesIn(dig(chunk, "delta"))) readEntry(log, choice, entry);
        if (!dig(chunk, "delta") && choice.open.size === 0) readWholeMessage(log, dig(chunk, "message"));
        log.fail(errorIn(chunk));
        const reason = stringAt(chunk, "finish_reason");
        if (reason) finish(log, choice, reason);
      }
    };
  },
};

/** A message that was not streamed. */
export function readWholeMessage(log: CallLog, message: unknown): void {
  for (const entry of entriesIn(message))
    log.end(log.start(stringAt(entry, "function", "name")), dig(entry, "function", "arguments"));
}

function entriesIn(message: unknown): unknown[] {
  const legacy = dig(message, "function_call");
  const entries = listAt(message, "tool_calls");
  if (entries.length === 0 && isObject(legacy)) return [{ function: legacy }];
  // Custom tools take free text, and have no `function`.
  return entries.filter((entry) => isObject(dig(entry, "function")));
}

function readEntry(log: CallLog, { calls, open }: Choice, entry: unknown): void {
  const [index, id] = [dig(entry, "index") ?? undefined, stringAt(entry, "id")];
  const name = stringAt(entry, "function", "name");
  const piece = dig(entry, "function", "arguments");
  // Without an index, interleaved calls can still be told apart by id.
  let call = (index === undefined && log.withId(id)) || calls.get(index);
  const isNew = call ? name && (!open.has(call) || beginsAnother(call, name, id, piece)) : name || id;
  if (isNew) open.add((call = log.start(name, id)));
  if (isObject(piece)) log.end(call, piece);
  else log.append(call, stringAt(piece));
  if (!call) return;
  call.name ||= name ?? "";
  calls.set(index, call).set(undefined, call);
}

/** Some providers omit or reuse the index, and some repeat the name on every continuation. */
function beginsAnother(call: StreamedCall, name: string, id: string | undefined, piece: unknown): boolean {
  if (call.name && call.name !== name) return true;
  if (id && call.id && id !== call.id) return true;
  if (call.whole) return true;
  const followsAnObject = stringAt(piece)?.startsWith("{") && call.fragments.at(-1)?.text.endsWith("}");
  return !!followsAnObject && tryParse(textOf(call.fragments)) !== undefined;
}

function finish(log: CallLog, { calls, open }: Choice, reason: string): void {
  const cutOff = CUT_OFF.includes(reason) ? calls.get(undefined) : undefined;
  for (const call of open) if (call !== cutOff) log.end(call);
  open.clear();
}
