import { fromBase64 } from "@exodus/bytes/base64.js";
import { Crc32 } from "@smithy/core/checksum";
import { EventStreamCodec } from "@smithy/core/event-streams";
import { messageOf } from "../../values/error-message";
import { stringAt } from "../../values/json";
import { decodeText } from "../text";
import { HTTP_HEAD, type Frame } from "./frame";

/** A message opens with two lengths and their checksum. */
const LENGTHS_BYTES = 8;
const PRELUDE_BYTES = 12;
const OPENING = new RegExp(`^((?:${HTTP_HEAD.source}\\r?\\n\\r?\\n)*)\\0[^]{12}[:x][\\w-]+\\x07`);

const codec = new EventStreamCodec(
  (bytes) => decodeText(bytes),
  (text) => new TextEncoder().encode(text),
);

/** Where AWS's binary event stream begins in these bytes, if they hold one. */
export function eventStreamStart(bytes: Uint8Array): number | undefined {
  return OPENING.exec(String.fromCharCode(...bytes.subarray(0, 4096)))?.[1]?.length;
}

/** Each message in the shape that AWS's SDKs give it: an object whose one key is the event's name. */
export function* eventStreamFrames(bytes: Uint8Array, from: number): Generator<Frame> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  for (let start = from; start + PRELUDE_BYTES <= bytes.length;) {
    const place = `The message at byte ${start}`;
    const end = start + view.getUint32(start);
    if (end > bytes.length && start > from && hasSoundPrelude(view, start)) return;
    let event: unknown;
    try {
      event = decode(bytes.subarray(start, end));
    } catch (error) {
      throw new Error(`${place} is damaged: ${messageOf(error)}.`, { cause: error });
    }
    yield { event, end, place: () => place };
    start = end;
  }
}

/** Verifies the checksum of a message's lengths, which tells a truncated capture from a damaged length. */
function hasSoundPrelude(view: DataView, start: number): boolean {
  const checksum = new Crc32();
  checksum.update(new Uint8Array(view.buffer, view.byteOffset + start, LENGTHS_BYTES));
  return checksum.digestSync() === view.getUint32(start + LENGTHS_BYTES);
}

function decode(message: Uint8Array): unknown {
  const { headers, body } = codec.decode(message);
  const header = (name: string): string | undefined => stringAt(headers, name, "value");
  if (header(":message-type") === "error")
    return { error: header(":error-message") ?? header(":error-code") };
  const payload: unknown = JSON.parse(decodeText(body));
  // InvokeModelWithResponseStream wraps the model's own events.
  const wrapped = header(":event-type") === "chunk" && stringAt(payload, "bytes");
  if (wrapped) return JSON.parse(decodeText(fromBase64(wrapped)));
  return { [header(":event-type") ?? header(":exception-type") ?? ""]: payload };
}
