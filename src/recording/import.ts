import { anthropic } from "./dialects/anthropic";
import type { StreamedCall } from "./dialects/dialect";
import { openAiChat } from "./dialects/openai-chat";
import { unframe } from "./framing";
import { excerpt, isObject, stringAt, tryParse, type JsonObject } from "./json";
import { refuseOversizedArguments } from "./limits";
import type { Call, Recording } from "./recording";
import { isSavedRecording, loadRecording } from "./saved";
import { pace } from "./synthesize";

const DIALECTS = [anthropic, openAiChat];

/** Reads a provider's stream, or a saved Recording. The format is recognised from the content. */
export function importRecording(text: string): Recording {
  const events = unframe(text);
  if (events.length === 0) throw new Error("The file is empty.");
  if (events.length === 1 && isSavedRecording(events[0])) return loadRecording(events[0]);

  const dialect = DIALECTS.find((candidate) => events.some(candidate.recognizes));
  const error = events.map((event) => stringAt(event, "error", "message")).find(Boolean);
  if (!dialect && !error) {
    const known = DIALECTS.map(({ name }) => name).join(" or ");
    throw new Error(`This is not a Recording, nor a stream from ${known}. It begins: ${excerpt(events[0])}`);
  }
  const calls = dialect?.calls(events).map(toCall) ?? [];
  return { version: 1, origin: "captured", timing: "synthesized", calls, ...(error && { error }) };
}

export function whyNoCalls(recording: Recording): string {
  const cause = recording.error ? `the provider answered "${recording.error}"` : "the model called no tool";
  return `The stream holds no tool call: ${cause}.`;
}

function toCall(streamed: StreamedCall): Call {
  const fragments = streamed.fragments.filter(Boolean);
  const text = fragments.join("");
  refuseOversizedArguments(text || JSON.stringify(streamed.whole ?? {}));
  const parsed = argumentsOf(text, streamed);
  return { name: streamed.name, deltas: pace(fragments), complete: parsed !== null, arguments: parsed };
}

function argumentsOf(text: string, { whole, ended }: StreamedCall): JsonObject | null {
  if (text.trim() === "") return whole ?? (ended ? {} : null);
  const value = tryParse(text);
  // Groq spells "no arguments" as the text `null`.
  if (value === null) return {};
  return isObject(value) ? value : null;
}
