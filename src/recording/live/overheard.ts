import { messageOf } from "../../values/error-message";
import type { Secrets } from "../../values/secrets";
import { Capture } from "../capture";
import { eventStreamStart } from "../framing/event-stream";
import { unframe } from "../framing/unframe";
import type { Recording } from "../recording";

/** A response's body, and when each part of it arrived. */
export interface TimedBody {
  bytes: Uint8Array;
  arrivals: { length: number; atMs: number }[];
  /** Why it ended early, if it did. */
  interruption?: string;
}

/** Each event gets the time of the part that completed it. `undefined` if the body is not a model's. */
export function recordingOfBody(body: TimedBody, secrets: Secrets): Recording | undefined {
  const capture = new Capture();
  const ends = endsOfArrivals(body);
  let part = 0;
  try {
    for (const { event, end } of unframe(body.bytes)) {
      while ((ends[part] ?? Infinity) < end) part++;
      capture.read(event, body.arrivals[part]?.atMs);
    }
  } catch (error) {
    capture.log.fail(body.interruption ?? `The response is unreadable. ${messageOf(error)}`);
  }
  capture.log.fail(body.interruption);
  return capture.recognized ? capture.recording(secrets) : undefined;
}

/**
 * Where each part of the body ends, in the unit of a Frame's `end`: bytes if binary, and otherwise
 * characters.
 */
function endsOfArrivals({ bytes, arrivals }: TimedBody): number[] {
  const isBinary = eventStreamStart(bytes) !== undefined;
  const decoder = new TextDecoder();
  let [byteEnd, characterEnd] = [0, 0];
  return arrivals.map(({ length }) => {
    const part = bytes.subarray(byteEnd, (byteEnd += length));
    return isBinary ? byteEnd : (characterEnd += decoder.decode(part, { stream: true }).length);
  });
}
