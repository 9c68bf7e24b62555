// Stores what survives a reload: a set-up for each app that was opened, and which of them the page was showing.
import { createStore, del, get, set, update, values } from "idb-keyval";
import { untrack } from "svelte";
import { messageOf } from "../../values/error-message";
import { tryParse } from "../../values/json";
import { randomId } from "../../values/random";
import type { Playground } from "../state/playground.svelte";
import { isWrittenHere, writtenId, type Choices, type Setup } from "../state/setup";
import { PAGE_KEY, SETUPS, type KeptPage, type KeptSetup } from "./kept-formats";

/**
 * A recording with more deltas is not stored in its set-up. It is among the kept Recordings anyway, and copying it
 * would stall the page.
 */
const MAX_DELTAS = 20_000;

const store = createStore(...SETUPS);

class KeptSetups {
  /** The set-ups that this page has opened since it loaded. They are available even if the browser has no storage. */
  opened = $state.raw<Setup[]>([]);
  /** The HTML that this page last read or wrote, by set-up id. If the stored HTML differs, another tab wrote it. */
  readonly #knownHtml: Record<string, string | undefined> = {};

  async find(id: string): Promise<Setup | undefined> {
    const kept = await get<KeptSetup>(id, store).catch(() => undefined);
    if (!kept) return this.opened.find((setup) => setup.id === id);
    const { setup } = kept;
    this.#knownHtml[id] = htmlOf(setup);
    const otherChoices = await Promise.all((setup.otherChoices ?? []).map(withRecording));
    return { ...setup, choices: await withRecording(setup.choices), otherChoices };
  }

  /** Lists the stored set-ups, newest first. */
  async list(): Promise<KeptSetup[]> {
    return (await values<KeptSetup>(store)).sort((one, other) => other.keptAt - one.keptAt);
  }

  async keep(setup: Setup): Promise<void> {
    const { id, choices, otherChoices = [] } = setup;
    const isListed = this.opened.some((other) => other.id === id);
    this.opened = isListed
      ? this.opened.map((other) => (other.id === id ? setup : other))
      : [...this.opened, setup];

    const light = {
      ...setup,
      choices: withoutLongRecording(choices),
      otherChoices: otherChoices.map(withoutLongRecording),
    };
    const known = this.#knownHtml[id];
    this.#knownHtml[id] = htmlOf(setup);
    let replaced: KeptSetup | undefined;
    await update<KeptSetup>(id, (kept) => ((replaced = kept), { setup: light, keptAt: Date.now() }), store);
    if (!replaced || !isWrittenHere(setup) || [known, htmlOf(setup)].includes(htmlOf(replaced.setup))) return;
    // Another tab has edited the same View. Its version is saved as a separate View, so that it is not lost.
    const copy = { ...replaced.setup, id: writtenId(randomId()) };
    await set(copy.id, { ...replaced, setup: copy }, store);
  }

  async delete(id: string): Promise<void> {
    await del(id, store);
    this.opened = this.opened.filter((setup) => setup.id !== id);
  }
}

export const keptSetups = new KeptSetups();

function htmlOf({ source }: Setup): string | undefined {
  return source?.kind === "html" ? source.html : undefined;
}

function withoutLongRecording(choices: Choices): Choices {
  const isLong = choices.recording?.calls.some(({ deltas }) => deltas.length > MAX_DELTAS);
  return isLong ? { ...choices, recording: undefined } : choices;
}

async function withRecording(choices: Choices): Promise<Choices> {
  if (!choices.kept || choices.recording) return choices;
  return { ...choices, recording: await (await import("../recordings/kept")).findCall(choices.kept) };
}

/** A reloaded tab returns to its own state, and a new tab starts from the state that any tab saved last. */
export function keptPage(): KeptPage | undefined {
  try {
    return tryParse(sessionStorage.getItem(PAGE_KEY) ?? localStorage.getItem(PAGE_KEY) ?? "") as KeptPage;
  } catch {
    return undefined;
  }
}

/** Stores the set-up and page state whenever they change. Call it while an effect or component is initializing. */
export function keepChanges(playground: Playground): void {
  $effect(() => {
    const { setup, served, timeline } = playground;
    const { id, run } = setup.source ? { id: setup.id, run: served?.run } : (keptPage() ?? {});
    const page: KeptPage = { version: 1, id, run, host: setup.host, speed: timeline.speed };
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(PAGE_KEY, JSON.stringify(page));
    } catch {
      // Without storage there is simply nothing to restore.
    }
  });
  $effect(() => {
    const { setup } = playground;
    if (!setup.source) return;
    untrack(() => keptSetups.keep(setup)).catch((error) => {
      if (isWrittenHere(setup))
        playground.problem = {
          text: `This browser cannot keep your edits: ${messageOf(error)} Download them.`,
        };
    });
  });
}
