import { decodeText } from "../text";
import { eventStreamFrames, eventStreamStart } from "./event-stream";
import type { Frame } from "./frame";
import { textFrames } from "./text";

/** The events in a file or a response's body. Iterating throws where the input is damaged. */
export function unframe(input: string | Uint8Array): Iterable<Frame> {
  if (typeof input === "string") return textFrames(input);
  const start = eventStreamStart(input);
  return start === undefined
    ? textFrames(decodeText(input, { mayBeCut: true }))
    : eventStreamFrames(input, start);
}
