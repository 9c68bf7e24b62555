import { messageOf } from "../../values/error-message";
import type { Workbench } from "../state/workbench.svelte";
import { readCall, type Kept } from "./kept";
import { shelf } from "./shelf.svelte";

export async function playKept(workbench: Workbench, kept: Kept, call: number): Promise<void> {
  try {
    await workbench.play(await readCall(kept, call));
  } catch (error) {
    shelf.problems = [`${kept.title}: ${messageOf(error)}`];
  }
}

export async function importAndPlay(workbench: Workbench, files: File[]): Promise<void> {
  const kept = await shelf.import(files);
  if (!kept) return;
  const forThisServer = kept.calls.findIndex(({ name }) =>
    workbench.tools.some(({ tool }) => tool.name === name),
  );
  await playKept(workbench, kept, Math.max(forThisServer, 0));
}
