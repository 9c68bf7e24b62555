// Whatever is chosen, dropped or pasted: a View, a Trace, a Report or a model's stream.
import { refuseOversized } from "../../recording/limits";
import { decodeText } from "../../recording/text";
import { messageOf } from "../../values/error-message";
import { randomId } from "../../values/random";
import { inspector } from "../state/inspector.svelte";
import { Trail } from "../state/trail.svelte";
import type { Workbench } from "../state/workbench.svelte";
import { htmlJob } from "./jobs";
import { keepDraft } from "./storage.svelte";

/** A stream may be hundreds of megabytes, so its start must do to tell it from our own files. */
const HEAD_BYTES = 512;
const STARTS_LIKE_SAVED = /^\s*\{\s*("version"\s*:\s*\d+\s*,\s*)?"(scenario|events|results|inputs|aborted)"/;

async function textOf(blob: Blob): Promise<string> {
  return decodeText(new Uint8Array(await blob.arrayBuffer()));
}

export async function openFiles(workbench: Workbench, files: File[]): Promise<void> {
  const streams: File[] = [];
  for (const file of files) {
    const head = await textOf(file.slice(0, HEAD_BYTES));
    try {
      if (/\.html?$/i.test(file.name)) await openView(workbench, file);
      else if (STARTS_LIKE_SAVED.test(head)) await openSaved(workbench, file);
      else streams.push(file);
    } catch (error) {
      throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
    }
  }
  if (streams.length === 0) return;
  inspector.panel = "Recordings";
  await (await import("../recordings/play-kept")).importAndPlay(workbench, streams);
}

export async function openText(workbench: Workbench, text: string): Promise<void> {
  if (!/^\s*</.test(text)) return openFiles(workbench, [new File([text], "Pasted text")]);
  await openDraft(workbench, text);
}

/** A View that exists nowhere but here, and so is kept from the start. */
export async function openDraft(workbench: Workbench, html: string, choices = {}): Promise<void> {
  const [draft, name] = [randomId(), "view.html"];
  inspector.panel = "Edit";
  await workbench.openOrThrow({ ...htmlJob(name, html), choices, draft });
  await keepDraft(draft, name, html);
}

async function openView(workbench: Workbench, file: File): Promise<void> {
  refuseOversized("a View's HTML", file.size);
  await workbench.openOrThrow(htmlJob(file.name, await textOf(file), workbench.job));
}

async function openSaved(workbench: Workbench, file: File): Promise<void> {
  refuseOversized("a Trace or Report", file.size);
  await showSaved(workbench, await textOf(file));
}

export async function showSaved(workbench: Workbench, json: string): Promise<void> {
  const { trace, report } = (await import("../../report/read-saved")).readSaved(json);
  workbench.supersede();
  workbench.problem = undefined;
  inspector.panel = trace ? "Messages" : "Checks";
  if (trace) return workbench.deck.visit(new Trail(trace, trace.findings), trace.findings?.[0]?.event);
  workbench.checker.report = report;
  const { showFinding } = await import("../checks/show-finding");
  const result = report.results.find(({ findings }) => findings[0]?.trace !== undefined);
  if (result?.findings[0]) showFinding(workbench.deck, report, result, result.findings[0]);
}
