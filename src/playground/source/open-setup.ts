import type { ExampleName } from "../../apps/examples";
import { dig } from "../../values/json";
import { dialog } from "../state/dialog.svelte";
import type { Playground } from "../state/playground.svelte";
import { problemOf } from "../state/problem";
import { setupFor, type Setup, type Source } from "../state/setup";
import { keptSetups } from "./kept-setups.svelte";

/** Returns the stored set-up for a source, updated with that source, or a new set-up if none is stored. */
export async function setupOf(source: Source): Promise<Setup> {
  const fresh = setupFor(source);
  return { ...((await keptSetups.find(fresh.id)) ?? fresh), source };
}

/** Opens a set-up. If that fails, the stage says why and what to do. */
export async function openSetup(playground: Playground, setup: Setup): Promise<void> {
  try {
    await playground.open(setup);
  } catch (error) {
    const problem = problemOf(error);
    const giveHeaders = (): unknown => (dialog.shown = { name: "open", unreached: { setup, problem } });
    const actions = {
      "Try again": () => openSetup(playground, setup),
      ...(setup.source?.kind === "url" && { "Change the address or headers": giveHeaders }),
    };
    playground.problem = { ...problem, actions };
    if (dig(error, "wantsCredentials")) giveHeaders();
  }
}

/** Without `recording`, the example opens as the user left it. */
export async function openExample(
  playground: Playground,
  name: ExampleName,
  recording?: string,
): Promise<void> {
  const fresh = setupFor({ kind: "example", name, recording });
  const kept = await keptSetups.find(fresh.id);
  await openSetup(playground, kept && !recording ? kept : { ...fresh, host: kept?.host });
}

/** Opens what `viewlab open` was given, with the choices that were made since that command started. */
export async function openServed(playground: Playground): Promise<void> {
  const fresh = { ...setupFor({ kind: "command" }), run: playground.served?.run };
  const kept = await keptSetups.find(fresh.id);
  await openSetup(playground, kept && kept.run === fresh.run ? kept : fresh);
}
