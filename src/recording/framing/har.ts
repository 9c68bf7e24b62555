// Only the bodies of responses are taken from a HAR. Its headers and cookies hold the user's keys.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { messageOf } from "../../values/error-message";
import { dig, listAt, numberAt, stringAt } from "../../values/json";
import { describeRefusal } from "../provider-error";
import type { Frame } from "./frame";
import { unframe } from "./unframe";

const ASSET_TYPE = /^(image|font|audio|video)\/|html|css|javascript|wasm/;
const MODEL_PATH =
  /(\/(messages|completions|responses|interactions|chat|converse(-stream)?)|generateContent)(\?|$)/i;

export function isHar(value: unknown): boolean {
  return Array.isArray(dig(value, "log", "entries"));
}

/** The events of each response that came from a model. The rest of a page's traffic is passed over. */
export function* harResponses(har: unknown, isModelEvent: (event: unknown) => boolean): Generator<Frame[]> {
  for (const [index, entry] of listAt(har, "log", "entries").entries()) {
    const name = `Entry ${index + 1} of the HAR`;
    const frames: Frame[] = [];
    const fromModel = (): boolean => frames.some(({ event }) => isModelEvent(event));
    const toModel = MODEL_PATH.test(stringAt(entry, "request", "url") ?? "");
    const status = numberAt(entry, "response", "status") ?? 0;
    const text = stringAt(entry, "response", "content", "text") ?? "";
    if (toModel && status >= 400) {
      yield [{ event: { error: describeRefusal(status, text) }, end: 0, place: () => name }];
      continue;
    }
    try {
      for (const frame of entryFrames(entry, text))
        frames.push({ ...frame, place: () => `${name}: ${frame.place()}` });
    } catch (error) {
      const isStream = /^data: ?\{/m.test(text.slice(0, 1000));
      if (fromModel() || (toModel && isStream))
        throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
    }
    if (fromModel()) yield frames;
  }
}

/** Chrome lists server-sent events and WebSocket messages with their times. A sanitized export omits the data. */
function* entryFrames(entry: unknown, text: string): Generator<Frame> {
  const received = listAt(entry, "_webSocketMessages").filter(
    (message) => dig(message, "type") === "receive",
  );
  const messages = [...listAt(entry, "_eventSourceMessages"), ...received];
  if (!messages.some((message) => stringAt(message, "data"))) yield* bodyFrames(entry, text);
  for (const message of messages) {
    const seconds = numberAt(message, "time");
    for (const frame of unframe(stringAt(message, "data") ?? ""))
      yield { ...frame, atMs: seconds && seconds * 1000 };
  }
}

function bodyFrames(entry: unknown, text: string): Iterable<Frame> {
  const content = dig(entry, "response", "content");
  if (ASSET_TYPE.test(stringAt(content, "mimeType") ?? "") && !/^(data|event):/.test(text)) return [];
  return unframe(dig(content, "encoding") === "base64" ? fromBase64(text.replace(/\s/g, "")) : text);
}
