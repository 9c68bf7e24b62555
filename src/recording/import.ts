import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { isObject } from "../values/json";
import { Capture, dialectOf, DIALECTS } from "./capture";
import type { Frame } from "./framing/frame";
import { harResponses, isHar } from "./framing/har";
import { unframe } from "./framing/unframe";
import type { Recording } from "./recording";
import { isSavedRecording, loadRecording } from "./saved";

/** Reads a provider's stream, a HAR or a saved Recording. The format is recognised from the content. */
export function importRecording(input: string | Uint8Array): Recording {
  const capture = new Capture();
  const saved: Recording[] = [];
  let first: Frame | undefined;
  for (const frame of unframe(input)) {
    first ??= frame;
    if (isSavedRecording(frame.event)) saved.push(loadRecording(frame.event));
    else if (isHar(frame.event)) readHar(capture, frame.event);
    else readFrame(capture, frame);
  }
  if (!first) throw new Error("The file is empty: it holds no event.");
  const parts = capture.recognized ? [...saved, capture.recording()] : saved;
  if (parts.length === 0) throw unrecognized(first);
  return join(parts);
}

function readFrame(capture: Capture, { event, atMs, place }: Frame): void {
  try {
    capture.read(event, atMs);
  } catch (error) {
    throw new Error(`${place()}: ${messageOf(error)}`, { cause: error });
  }
}

function readHar(capture: Capture, har: unknown): void {
  for (const frames of harResponses(har, (event) => dialectOf(event) !== undefined)) {
    for (const frame of frames) readFrame(capture, frame);
    capture.endResponse();
  }
}

/** Joins the Recordings of concatenated files. The result is synthesized if any part is. */
function join(parts: Recording[]): Recording {
  const label = (key: "origin" | "timing"): Recording["origin"] =>
    parts.every((part) => part[key] === "captured") ? "captured" : "synthesized";
  const calls = parts.flatMap((part) => part.calls);
  const error = parts.find((part) => part.error)?.error;
  return {
    ...parts[0],
    version: 1,
    origin: label("origin"),
    timing: label("timing"),
    calls,
    ...(error && { error }),
  };
}

/** The error names the keys but no values, since the file may hold secrets. */
function unrecognized({ event, place }: Frame): Error {
  if (isHar(event))
    return new Error(
      "This HAR holds no model's response. Export it with content, once the stream has ended.",
    );
  const known = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    DIALECTS.map(({ name }) => name),
  );
  const found = isObject(event)
    ? `an object with the keys [${excerpt(Object.keys(event).join(", "))}]`
    : "no object";
  return new Error(`This is not a Recording, nor a stream from ${known}. ${place()} holds ${found}.`);
}
