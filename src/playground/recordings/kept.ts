import { createStore, get } from "idb-keyval";
import { describeCall, serialize, whyNoCalls, type Recording } from "../../recording/recording";
import { randomId } from "../../values/random";

/** A Recording in the list. Its content stays in a Blob, which the browser reads only when it is played. */
export interface KeptRecording {
  id: string;
  title: string;
  keptAt: number;
  timing: Recording["timing"];
  calls: { name: string; description: string }[];
  problem?: string;
  file: Blob;
}

export const KEPT_STORE = createStore("viewlab-recordings", "kept");

export function toKept(title: string, recording: Recording, id = randomId()): KeptRecording {
  return {
    id,
    title,
    keptAt: Date.now(),
    timing: recording.timing,
    calls: recording.calls.map((call) => ({ name: call.name, description: describeCall(call) })),
    problem: recording.calls.length === 0 ? whyNoCalls(recording) : recording.error,
    file: new Blob([serialize(recording)], { type: "application/json" }),
  };
}

/** Reads the Recording, with only the call at `index`. */
export async function readCall({ file }: KeptRecording, index: number): Promise<Recording> {
  const recording: Recording = JSON.parse(await file.text());
  return { ...recording, calls: recording.calls.slice(index, index + 1) };
}

/** Returns undefined if the Recording has been deleted. */
export async function findCall({ id, call }: { id: string; call: number }): Promise<Recording | undefined> {
  const kept = await get<KeptRecording>(id, KEPT_STORE);
  return kept && readCall(kept, call);
}
