// Whatever is chosen, dropped or pasted: a View, a Trace, a Report or a model's stream.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { refuseOversized } from "../../recording/limits";
import { decodeText } from "../../recording/text";
import { messageOf } from "../../values/error-message";
import { randomId } from "../../values/random";
import { inspector } from "../state/inspector.svelte";
import { TraceCursor } from "../state/trace-cursor.svelte";
import type { Playground } from "../state/playground.svelte";
import { htmlJob } from "./jobs";
import { keepDraft } from "./storage.svelte";

/** A stream may be hundreds of megabytes, so its start must do to tell it from our own files. */
const HEAD_BYTES = 512;
const STARTS_LIKE_SAVED = /^\s*\{\s*("version"\s*:\s*\d+\s*,\s*)?"(scenario|events|results|inputs|aborted)"/;

async function textOf(blob: Blob): Promise<string> {
  return decodeText(new Uint8Array(await blob.arrayBuffer()));
}

export async function openFiles(playground: Playground, files: File[]): Promise<void> {
  const streams: File[] = [];
  for (const file of files) {
    // It may be binary, or end inside a character.
    const head = legacyHookDecode(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
    try {
      if (/\.html?$/i.test(file.name)) await openView(playground, file);
      else if (STARTS_LIKE_SAVED.test(head)) await openSaved(playground, file);
      else streams.push(file);
    } catch (error) {
      throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
    }
  }
  if (streams.length === 0) return;
  inspector.panel = "Recordings";
  await (await import("../recordings/play-kept")).importAndPlay(playground, streams);
}

export async function openText(playground: Playground, text: string): Promise<void> {
  if (!/^\s*</.test(text)) return openFiles(playground, [new File([text], "Pasted text")]);
  await openDraft(playground, text);
}

/** A View that exists nowhere but here, and so is kept from the start. */
export async function openDraft(playground: Playground, html: string, choices = {}): Promise<void> {
  const [draft, name] = [randomId(), "view.html"];
  inspector.panel = "Edit";
  await playground.openOrThrow({ ...htmlJob(name, html), choices, draft });
  await keepDraft(draft, name, html);
}

async function openView(playground: Playground, file: File): Promise<void> {
  refuseOversized("a View's HTML", file.size);
  await playground.openOrThrow(htmlJob(file.name, await textOf(file), playground.job));
}

async function openSaved(playground: Playground, file: File): Promise<void> {
  refuseOversized("a Trace or Report", file.size);
  await showSaved(playground, await textOf(file));
}

export async function showSaved(playground: Playground, json: string): Promise<void> {
  const { trace, report } = (await import("../../report/read-saved")).readSaved(json);
  playground.supersede();
  playground.problem = undefined;
  inspector.panel = trace ? "Messages" : "Checks";
  if (trace)
    return playground.timeline.showSaved(new TraceCursor(trace, trace.findings), trace.findings?.[0]?.event);
  playground.checker.report = report;
  const { showFinding } = await import("../checks/show-finding");
  const result = report.results.find(({ findings }) => findings[0]?.trace !== undefined);
  if (result?.findings[0]) showFinding(playground.timeline, report, result, result.findings[0]);
}
