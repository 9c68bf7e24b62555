import type { CallLog, StreamedCall } from "../call-log";
import { DONE } from "../framing/frame";
import { dig, isObject, listAt, stringAt, tryParse } from "../json";
import { errorIn } from "../provider-error";
import { textOf } from "../recording";
import type { Dialect } from "./dialect";

const CUT_OFF = ["length", "model_length", "content_filter", "error"];

/** The calls of one choice that have not ended, by index. `undefined` finds the one last written to. */
type OpenCalls = Map<unknown, StreamedCall>;

export const openAiChat: Dialect = {
  name: "OpenAI Chat Completions",
  recognizes: (event) => event === DONE || Array.isArray(dig(event, "choices")),
  reader(log) {
    const choices = new Map<unknown, OpenCalls>();
    return (event) => {
      // OpenRouter may give no finish_reason at all.
      if (event === DONE)
        for (const open of choices.values()) finish(log, open, log.error ? "error" : "stop");
      for (const choice of listAt(event, "choices")) {
        const index = dig(choice, "index") ?? 0;
        const open: OpenCalls = choices.get(index) ?? new Map();
        choices.set(index, open);
        for (const entry of entriesIn(dig(choice, "delta"))) readEntry(log, open, entry);
        if (!dig(choice, "delta") && open.size === 0) readWholeMessage(log, dig(choice, "message"));
        log.fail(errorIn(choice));
        const reason = stringAt(choice, "finish_reason");
        if (reason) finish(log, open, reason);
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

function readEntry(log: CallLog, open: OpenCalls, entry: unknown): void {
  const [index, id] = [dig(entry, "index") ?? undefined, stringAt(entry, "id")];
  const name = stringAt(entry, "function", "name");
  const piece = dig(entry, "function", "arguments");
  const sameId = index === undefined ? log.withId(id) : undefined;
  let call = sameId && !sameId.ended ? sameId : open.get(index);
  if (name && call && beginsAnother(call, name, id, piece)) {
    // Without an index, the calls may yet be interleaved by id.
    if (index === undefined) open.set(call, call);
    else log.end(call);
    call = undefined;
  }
  if (!call && (name || id)) call = log.start(name, id);
  if (isObject(piece)) log.end(call, piece);
  else log.append(call, stringAt(piece));
  if (!call) return;
  call.name ||= name ?? "";
  open.set(index, call).set(undefined, call);
}

/** Some providers omit or reuse the index, and some repeat the name on every continuation. */
function beginsAnother(call: StreamedCall, name: string, id: string | undefined, piece: unknown): boolean {
  if (call.name && call.name !== name) return true;
  if (id && call.id && id !== call.id) return true;
  if (call.whole) return true;
  const followsAnObject = stringAt(piece)?.startsWith("{") && call.fragments.at(-1)?.text.endsWith("}");
  return !!followsAnObject && tryParse(textOf(call.fragments)) !== undefined;
}

function finish(log: CallLog, open: OpenCalls, reason: string): void {
  const cutOff = CUT_OFF.includes(reason) ? open.get(undefined) : undefined;
  for (const call of open.values()) if (call !== cutOff) log.end(call);
  open.clear();
}
