// What the page opens with: a link, else what was there before a reload, else the command's job or an example.
import { connectToCommand, type Relay } from "../../targets/relay";
import type { PageJob } from "../state/connection";
import { defaultSettings } from "../state/host-settings";
import type { Playground } from "../state/playground.svelte";
import { htmlJob, jobFor } from "./jobs";
import { jobOf, type Source } from "./setup";
import { lastSetup, readDraft } from "./storage.svelte";

export const LINK_KEY = "setup";

export async function begin(playground: Playground, relay?: Relay): Promise<void> {
  const [served, { job: last, host }] = await Promise.all([
    relay && attach(playground, relay),
    lastSetup(relay),
  ]);
  playground.host = { ...playground.host, ...host };
  if (served === "file" || (await followLink(playground)) || !playground.isUntouched) return;

  if (last?.source && (last.source.kind !== "url" || (await agreesTo(playground, last.source)))) {
    const draft = last.draft === undefined ? undefined : await readDraft(last.draft);
    const source = draft && last.source.kind === "html" ? { ...last.source, html: draft.html } : last.source;
    playground.toolName = last.choices.tool;
    const choices = source.kind === "html" || hasInput(last.choices) ? last.choices : {};
    return playground.openOrThrow({ ...jobOf(source, choices), draft: last.draft });
  }
  await playground.openOrThrow(served ?? jobFor({ kind: "example", name: "mermaid" }));
  const planned = playground.tools.find(({ tool }) => tool.name === last?.choices.tool);
  if (served && last && planned && hasInput(last.choices)) await playground.choose(last.choices, planned);
}

function hasInput({ arguments: given, result, recording }: PageJob["choices"]): boolean {
  return Boolean(given ?? result ?? recording);
}

/** Opens the set-up in the address, if there is one and the visitor agrees to it. */
export async function followLink(playground: Playground): Promise<boolean> {
  const packed = new URLSearchParams(location.hash.slice(1)).get(LINK_KEY);
  if (packed === null) return false;
  // Or a reload would bring the link back over the visitor's edits.
  history.replaceState(null, "", location.pathname);
  const { source, choices, host } = await (await import("../share/link")).unpack(packed);
  if (source.kind !== "example" && !(await agreesTo(playground, source))) return false;
  playground.host = { ...defaultSettings(), ...host };
  await playground.openOrThrow(jobOf(source, choices));
  return true;
}

function agreesTo({ questions }: Playground, source: Source): Promise<boolean> {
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

/** Takes the command's job, or shows its file. From then on the command says when a watched View is saved. */
async function attach(playground: Playground, relay: Relay): Promise<PageJob | "file"> {
  const { remote: command } = await connectToCommand(relay, {
    ping() {},
    abort() {},
    changed: () => void (job && playground.reload(playground.job?.relay ? playground.job : job)),
    saved: (name, html) =>
      void (job && playground.reload(htmlJob(name, html, playground.job?.relay ? playground.job : job))),
  });
  const opening = await command.opening();
  const job =
    "target" in opening
      ? {
          ...opening,
          relay,
          mock: opening.mocked ? command.mock : undefined,
          hideSecrets: command.hideSecrets,
        }
      : undefined;
  if ("text" in opening) await (await import("./open-files")).showSaved(playground, opening.text);
  return job ?? "file";
}
