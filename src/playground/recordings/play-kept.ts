import { messageOf } from "../../values/error-message";
import type { Playground } from "../state/playground.svelte";
import { readCall, type KeptRecording } from "./kept";
import { keptRecordings } from "./kept-recordings.svelte";

export async function playKept(playground: Playground, kept: KeptRecording, call: number): Promise<void> {
  try {
    if (!playground.connection)
      throw new Error("The Recording is kept in this browser. Open an app to play it.");
    await playground.play(await readCall(kept, call), { id: kept.id, call });
  } catch (error) {
    keptRecordings.problems = [`${kept.title}: ${messageOf(error)}`];
  }
}

export async function importAndPlay(playground: Playground, files: File[]): Promise<void> {
  const kept = await keptRecordings.import(files);
  if (!kept) return;
  const forThisServer = kept.calls.findIndex(({ name }) =>
    playground.tools.some(({ tool }) => tool.name === name),
  );
  await playKept(playground, kept, Math.max(forThisServer, 0));
}
