// What survives a reload: the last set-up, and every View that was edited or pasted here.
import { createStore, del, entries, get, set } from "idb-keyval";
import type { Relay } from "../../targets/relay";
import { messageOf } from "../../values/error-message";
import { hash } from "../../values/hash";
import type { Playground } from "../state/playground.svelte";
import { changedSettings, choicesIn, sourceOf, type Setup } from "./setup";

/** A longer recording is among the kept ones anyway, and copying it would stall the page. */
const MAX_DELTAS = 20_000;

const setups = createStore("viewlab-setup", "last");
const drafts = createStore("viewlab-drafts", "drafts");

interface KeptJob extends Omit<Setup, "host"> {
  draft?: string;
  /** Tells one run of `viewlab open` from another on the same port. */
  run?: number;
}

export interface Draft {
  version: 1;
  name: string;
  html: string;
  editedAt: number;
}

function runOf(relay?: Relay): number | undefined {
  return relay && hash(relay.token);
}

/** Without storage there is simply nothing to restore. */
export async function lastSetup(relay?: Relay): Promise<{ job?: KeptJob; host?: Setup["host"] }> {
  const [job, settings] = await Promise.all([
    get<KeptJob>("job", setups),
    get<Pick<Setup, "version" | "host">>("host", setups),
  ]).catch(() => []);
  return { job: job?.run === runOf(relay) ? job : undefined, host: settings?.host };
}

/** Call it while an effect or component is being set up. */
export function keepSetup(playground: Playground, relay?: Relay): void {
  const keep = (key: string, value: unknown): void => void set(key, value, setups).catch(() => {});
  $effect(() => keep("host", { version: 1, host: changedSettings(playground.host) }));
  $effect(() => {
    const { job } = playground;
    if (!job) return;
    const choices = choicesIn(job);
    if (choices.recording?.calls.some(({ deltas }) => deltas.length > MAX_DELTAS)) delete choices.recording;
    // The command's own file may have changed by the next load.
    const source = job.relay && !job.draft ? undefined : sourceOf(job);
    keep("job", { version: 1, source, choices, draft: job.draft, run: runOf(relay) } satisfies KeptJob);
  });
}

export async function keepDraft(id: string, name: string, html: string): Promise<void> {
  try {
    await set(id, { version: 1, name, html, editedAt: Date.now() } satisfies Draft, drafts);
  } catch (error) {
    throw new Error(`This browser cannot keep your edits: ${messageOf(error)} Download them.`, {
      cause: error,
    });
  }
}

export function readDraft(id: string): Promise<Draft | undefined> {
  return get<Draft>(id, drafts);
}

export async function listDrafts(): Promise<[string, Draft][]> {
  return (await entries<string, Draft>(drafts)).sort(([, one], [, other]) => other.editedAt - one.editedAt);
}

export function deleteDraft(id: string): Promise<void> {
  return del(id, drafts);
}
