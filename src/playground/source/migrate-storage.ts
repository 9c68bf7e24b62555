// Earlier versions stored a single set-up, and separately the HTML of edited Views. This moves both to the current
// storage format.
import { clear, createStore, entries, getMany, setMany } from "idb-keyval";
import { idWith, setupFor, writtenId, type Choices, type Setup, type SharedSetup } from "../state/setup";
import { PAGE_KEY, SETUPS, type KeptPage, type KeptSetup } from "./kept-formats";

const OLD_UNPLAYED = "viewlab-unplayed-1:";

interface OldStorage {
  job?: { source?: SharedSetup["source"]; choices: Choices; draft?: string; run?: number };
  host?: Setup["host"];
  drafts: [id: string, { name: string; html: string; editedAt: number }][];
}

export function migrated({ job, host, drafts }: OldStorage): { setups: KeptSetup[]; page: KeptPage } {
  const setups: KeptSetup[] = drafts.map(([id, { name, html, editedAt }]) => ({
    setup: { ...setupFor({ kind: "html", name, html }), id: writtenId(id) },
    keptAt: editedAt,
  }));
  if (!job) return { setups, page: { version: 1, host } };

  const { source = { kind: "command" }, choices, draft, run } = job;
  // A draft was saved on every keystroke, so it is newer than the job's own HTML.
  const edited = draft === undefined ? undefined : setups.find(({ setup }) => setup.id === writtenId(draft));
  const base = edited?.setup ?? { ...setupFor(source), ...(draft && { id: writtenId(draft) }) };
  const last = {
    ...base,
    id: idWith(base, choices),
    choices,
    host,
    run: draft || !job.source ? run : undefined,
  };
  return {
    setups: [...setups.filter((other) => other !== edited), { setup: last, keptAt: Date.now() }],
    page: { version: 1, id: last.id, run, host },
  };
}

export async function migrateStorage(): Promise<void> {
  const old = [createStore("viewlab-setup", "last"), createStore("viewlab-drafts", "drafts")] as const;
  const [[job, settings], drafts] = await Promise.all([getMany(["job", "host"], old[0]), entries(old[1])]);
  if (!job && !settings && drafts.length === 0) return;
  const { setups, page } = migrated({ job, host: settings?.host, drafts: drafts as OldStorage["drafts"] });
  await setMany(
    setups.map((kept) => [kept.setup.id, kept]),
    createStore(...SETUPS),
  );
  localStorage.setItem(PAGE_KEY, JSON.stringify(page));
  // The old keys for unplayed text did not name an app, so the text is assigned to the last one that was open.
  for (const [key, text] of Object.entries(sessionStorage))
    if (key.startsWith(OLD_UNPLAYED))
      sessionStorage.setItem(key.replace(OLD_UNPLAYED, `viewlab-unplayed-2:${page.id}:`), text);
  await Promise.all(old.map((store) => clear(store)));
}
