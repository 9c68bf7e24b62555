// Decides what the page opens first: a shared link, else the app from before a reload, else the command's job or an
// example.
import type { Follower } from "../../targets/job";
import { connectToCommand, type Relay } from "../../targets/relay";
import { messageOf } from "../../values/error-message";
import { hash } from "../../values/hash";
import { defaultSettings } from "../state/host-settings";
import type { Playground } from "../state/playground.svelte";
import type { Source } from "../state/setup";
import { keptPage, keptSetups } from "./kept-setups.svelte";
import { openExample, openServed, openSetup } from "./open-setup";

export const LINK_KEY = "setup";

/**
 * Restores the host settings and the speed. Do not save changes until this has finished, or they would overwrite the
 * stored settings.
 */
export async function restoreSettings(playground: Playground): Promise<void> {
  try {
    if ((await indexedDB.databases()).some(({ name }) => name === "viewlab-setup"))
      await (await import("./migrate-storage")).migrateStorage();
  } catch {
    // The migration clears the old storage last, so after a failure the next load tries again.
  }
  const { host, speed = playground.timeline.speed } = keptPage() ?? {};
  playground.host = { ...playground.host, ...host };
  playground.timeline.setSpeed(speed);
}

export async function begin(playground: Playground, relay?: Relay): Promise<void> {
  const { id, run } = keptPage() ?? {};
  if (relay) await attach(playground, relay);
  if (playground.fileName || (await followLink(playground, relay))) return;
  const last = id !== undefined && run === playground.served?.run ? await keptSetups.find(id) : undefined;
  if (!playground.isUntouched) return;
  if (last?.source && (last.source.kind !== "url" || (await agreesTo(playground, last.source))))
    return openSetup(playground, last);
  await (playground.served ? openServed(playground) : openExample(playground, "mermaid"));
}

/** Opens the set-up in the address, if there is one and the visitor agrees to it. */
export async function followLink(playground: Playground, relay?: Relay): Promise<boolean> {
  const packed = new URLSearchParams(location.hash.slice(1)).get(LINK_KEY);
  if (packed === null) return false;
  // Remove the set-up from the URL. Otherwise a reload would open the link again and discard the visitor's edits.
  history.replaceState(null, "", location.pathname + (relay ? `#token=${relay.token}` : ""));
  const shared = await (await import("../share/link")).unpack(packed);
  if (shared.source.kind !== "example" && !(await agreesTo(playground, shared.source))) return false;
  playground.setHost({ theme: shared.host?.theme ?? defaultSettings().theme });
  // The link gets its own id, so that it does not replace the visitor's stored set-up for the same app.
  await openSetup(playground, { ...shared, id: `link:${hash(packed)}` });
  return true;
}

function agreesTo(
  { questions }: Playground,
  source: Extract<Source, { kind: "url" | "html" }>,
): Promise<boolean> {
  return questions.confirm(
    source.kind === "url"
      ? {
          title: "Connect to this server?",
          subject: source.url,
          text: "Viewlab will run its View, and call the tool if that is marked read-only. No headers are sent.",
          yes: "Connect",
          no: "Not now",
        }
      : {
          title: "Run the View in this link?",
          subject: source.name,
          text: "Its HTML comes from whoever made the link. It runs in a sandbox, apart from this page and its storage.",
          yes: "Run it",
          no: "Not now",
        },
  );
}

/**
 * Connects to `viewlab open`, and takes its job or shows the Trace or Report that it was given. From then on the
 * command notifies the page when the app changes.
 */
async function attach(playground: Playground, relay: Relay): Promise<void> {
  function changed(): void {
    if (!playground.served) return;
    void (playground.setup.source?.kind === "command" ? playground.reload() : openServed(playground));
  }
  function saved(name: string, html: string): void {
    const { served } = playground;
    if (!served) return;
    playground.served = { ...served, job: { ...served.job, target: { kind: "html", name, html } } };
    changed();
  }
  const { remote: command } = await connectToCommand(relay, { changed, saved } satisfies Follower);
  const opening = await command.opening();
  if ("text" in opening)
    return (await import("./open-files")).showSaved(playground, opening.name, opening.text);
  const job = {
    ...opening,
    relay,
    mock: opening.mocked ? command.mock : undefined,
    hideSecrets: command.hideSecrets,
    whyLost: () => command.whyLost().then((cause) => cause ?? undefined, messageOf),
  };
  playground.served = { job, run: hash(relay.token) };
}
