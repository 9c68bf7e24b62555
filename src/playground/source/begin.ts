// What the page opens with: a link, else what was there before a reload, else the command's job or an example.
import { connectToCommand, type Relay } from "../../targets/relay";
import type { PageJob } from "../state/connection";
import { defaultSettings } from "../state/host-settings";
import type { Workbench } from "../state/workbench.svelte";
import { htmlJob, jobFor } from "./jobs";
import { jobOf, type Source } from "./setup";
import { lastSetup, readDraft } from "./storage.svelte";

export const LINK_KEY = "setup";

export async function begin(workbench: Workbench, relay?: Relay): Promise<void> {
  const [served, { job: last, host }] = await Promise.all([
    relay && attach(workbench, relay),
    lastSetup(relay),
  ]);
  workbench.host = { ...workbench.host, ...host };
  if (served === "file" || (await followLink(workbench)) || !workbench.isUntouched) return;

  if (last?.source && (last.source.kind !== "url" || (await agreesTo(workbench, last.source)))) {
    const draft = last.draft === undefined ? undefined : await readDraft(last.draft);
    const source = draft && last.source.kind === "html" ? { ...last.source, html: draft.html } : last.source;
    workbench.toolName = last.choices.tool;
    const choices = source.kind === "html" || hasInput(last.choices) ? last.choices : {};
    return workbench.openOrThrow({ ...jobOf(source, choices), draft: last.draft });
  }
  await workbench.openOrThrow(served ?? jobFor({ kind: "example", name: "mermaid" }));
  const planned = workbench.tools.find(({ tool }) => tool.name === last?.choices.tool);
  if (served && last && planned && hasInput(last.choices)) await workbench.choose(last.choices, planned);
}

function hasInput({ arguments: given, result, recording }: PageJob["choices"]): boolean {
  return Boolean(given ?? result ?? recording);
}

/** Opens the set-up in the address, if there is one and the visitor agrees to it. */
export async function followLink(workbench: Workbench): Promise<boolean> {
  const packed = new URLSearchParams(location.hash.slice(1)).get(LINK_KEY);
  if (packed === null) return false;
  // Or a reload would bring the link back over the visitor's edits.
  history.replaceState(null, "", location.pathname);
  const { source, choices, host } = await (await import("../share/link")).unpack(packed);
  if (source.kind !== "example" && !(await agreesTo(workbench, source))) return false;
  workbench.host = { ...defaultSettings(), ...host };
  await workbench.openOrThrow(jobOf(source, choices));
  return true;
}

function agreesTo({ questions }: Workbench, source: Source): Promise<boolean> {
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
async function attach(workbench: Workbench, relay: Relay): Promise<PageJob | "file"> {
  const { remote: command } = await connectToCommand(relay, {
    ping() {},
    abort() {},
    saved: (name, html) =>
      void (job && workbench.reload(htmlJob(name, html, workbench.job?.relay ? workbench.job : job))),
  });
  const opening = await command.opening();
  const job =
    "target" in opening ? { ...opening, relay, mock: opening.mocked ? command.mock : undefined } : undefined;
  if ("text" in opening) await (await import("./open-files")).showSaved(workbench, opening.text);
  return job ?? "file";
}
