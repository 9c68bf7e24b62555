import { messageOf } from "../../values/error-message";
import type { Playground } from "../state/playground.svelte";
import { readCall, type Kept } from "./kept";
import { keptRecordings } from "./kept-recordings.svelte";

export async function playKept(playground: Playground, kept: Kept, call: number): Promise<void> {
  try {
    if (!playground.connection) throw new Error("It is kept. Open an app to play it into.");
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
